//! The rules of a small action game. They know nothing of windows, keys or drawing: a front end
//! provides [`Controls`], listens to [`events`] and draws each [`Sprite`]. Start at [`Game`].
//!
//! ```text
//! (globals)           Progress, Dice: saved.  Settings, Saves, Autosave, dyn Controls: not saved
//! ├─ dungeon          paused while a menu is open
//! │  └─ The Crypt     Level, and the services of one level: Map, Navigator
//! │     ├─ hero       moves on to the next level, and is rewired to its Map
//! │     │  └─ orbit   spins, and so do the blades below it
//! │     └─ ...        monsters, bullets, barrels, items
//! └─ interface        transient, so neither saved nor rewound: Hud, Quicksave
//! ```
//!
//! Distances are in tiles, times in seconds and angles in radians.

pub mod combat;
mod controls;
mod dice;
pub mod events;
mod game;
mod hero;
mod hud;
mod items;
mod level;
mod monsters;
mod progress;
pub mod saving;
mod settings;
pub mod space;
mod sprite;

pub use controls::{Controls, Intent};
pub use game::{Game, STEP};
pub use hero::Hero;
pub use hud::{Hud, Message};
pub use items::{Item, Pickup};
pub use level::Stairs;
pub use monsters::Monster;
pub use progress::{Floor, Outcome, Progress};
pub use settings::Settings;
pub use sprite::{Look, Sprite};

/// An error of the engine or of a save.
pub type Error = Box<dyn std::error::Error + Send + Sync>;
