//! Chance that replays.

use di_core::prelude::*;
use fastrand::Rng;
use memento::prelude::*;

/// The only source of chance in the rules. It is saved, so a load or a rewind rolls the same again.
#[singleton]
#[derive(Memento, Default)]
pub struct Dice {
    pub seed: u64,
}

impl Dice {
    /// A number below `sides`.
    pub fn roll(&mut self, sides: u32) -> u32 {
        let mut rng = Rng::with_seed(self.seed);
        let number = rng.u32(..sides);
        self.seed = rng.get_seed();
        number
    }
}
