//! The player's preferences.

use di_core::prelude::*;
use memento::prelude::*;

/// `separate` keeps these out of the engine's snapshots, so no load or rewind changes them.
#[singleton]
#[derive(Memento, Clone, Copy, Debug, PartialEq)]
#[memento(separate)]
pub struct Settings {
    /// Whether blasts and wounds shake the screen.
    pub shake: bool,
    /// Whether hits throw sparks.
    pub sparks: bool,
    /// Whether the game saves itself after each wave.
    pub autosave: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { shake: true, sparks: true, autosave: true }
    }
}
