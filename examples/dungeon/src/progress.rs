//! How far a run has come.

use std::fmt;

use di_core::prelude::*;
use memento::prelude::*;
use serde::{Deserialize, Serialize};

/// The score of a run. It is also each save's summary, which a menu reads without loading the save.
#[singleton]
#[derive(Memento, Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// Where the hero is.
    pub floor: Floor,
    /// How many waves have begun on this floor.
    pub wave: usize,
    /// The gold picked up.
    pub gold: u32,
    /// The time played.
    pub seconds: f32,
    /// How the run ended, if it has.
    pub outcome: Option<Outcome>,
}

/// A level of the dungeon.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
pub enum Floor {
    /// The first.
    #[default]
    Crypt,
    /// The last.
    Forge,
}

/// How a run ended.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The last wave is beaten.
    Won,
    /// The hero has fallen.
    Lost,
}

impl fmt::Display for Floor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The {self:?}")
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { floor, wave, gold, .. } = self;
        let (minutes, seconds) = (self.seconds as u32 / 60, self.seconds as u32 % 60);
        write!(f, "{floor}, wave {wave}, {gold} gold, {minutes}:{seconds:02}")
    }
}
