//! Draws the game from shapes. It only reads the engine.

mod creatures;
mod hud;
mod menu;
mod pen;
mod terrain;
mod things;
mod world;

pub use hud::{headline, notices, rewind, status_bar};
pub use menu::menu;
pub use world::Painter;
