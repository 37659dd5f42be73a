//! What each floor holds.
//!
//! In a drawing, `#` is a wall, `t` a wall with a torch, `~` a pit, `o` a barrel, `u` an urn, `*` a
//! place where monsters arrive and `>` the stairs. The hero starts in the middle.

use crate::items::Item;
use crate::monsters::Monster::{self, Bat, Cultist, Knight, Slime, Warden};
use crate::progress::Floor;

pub struct Plan {
    pub drawing: &'static str,
    pub waves: &'static [Wave],
    pub next: Option<Floor>,
}

pub struct Wave {
    /// Each kind, with how many of it.
    pub monsters: &'static [(Monster, usize)],
    pub reward: Item,
}

const CRYPT: Plan = Plan {
    drawing: include_str!("crypt.txt"),
    waves: &[
        Wave { monsters: &[(Slime, 8)], reward: Item::Haste },
        Wave { monsters: &[(Slime, 8), (Bat, 8)], reward: Item::Volley(2) },
        Wave { monsters: &[(Slime, 10), (Bat, 6), (Cultist, 4)], reward: Item::Heart },
        Wave { monsters: &[(Bat, 12), (Cultist, 5), (Knight, 3)], reward: Item::Blades },
    ],
    next: Some(Floor::Forge),
};

const FORGE: Plan = Plan {
    drawing: include_str!("forge.txt"),
    waves: &[
        Wave { monsters: &[(Slime, 10), (Bat, 10), (Cultist, 7)], reward: Item::Volley(3) },
        Wave { monsters: &[(Bat, 18), (Knight, 7)], reward: Item::Haste },
        Wave { monsters: &[(Slime, 12), (Cultist, 10), (Knight, 7)], reward: Item::Heart },
        Wave { monsters: &[(Warden, 1), (Bat, 14), (Slime, 10), (Cultist, 3)], reward: Item::Coin },
    ],
    next: None,
};

impl Floor {
    pub(super) fn plan(self) -> &'static Plan {
        match self {
            Self::Crypt => &CRYPT,
            Self::Forge => &FORGE,
        }
    }

    /// How many waves this floor has.
    pub fn waves(self) -> usize {
        self.plan().waves.len()
    }
}
