//! What a front end draws.

use di_core::prelude::*;
use glam::Vec2;
use memento::prelude::*;
use serde::{Deserialize, Serialize};

use crate::space::Transform;

/// What an object looks like. Later ones are drawn over earlier ones.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Look {
    Stairs,
    Portal,
    Coin,
    Heart,
    Upgrade,
    Urn,
    Barrel,
    Slime,
    Cultist,
    Knight,
    Warden,
    Shield,
    Hero,
    Bat,
    Blade,
    Bolt,
    Fireball,
}

/// Makes an object visible.
#[derive(Behavior, Memento)]
pub struct Sprite {
    /// What to draw.
    pub look: Look,
    #[inject]
    transform: Dep<Transform>,
}

impl Sprite {
    /// Where to draw it.
    pub fn position(&self) -> Vec2 {
        self.transform.borrow().position()
    }

    /// Which way it points.
    pub fn heading(&self) -> f32 {
        self.transform.borrow().heading()
    }
}

impl Look {
    /// An object with this look, named after it. It still needs a [`Transform`].
    pub(crate) fn object(self) -> GameObject {
        let sprite = Sprite { look: self, transform: Dep::default() };
        GameObject::new(format!("{self:?}").to_lowercase()).with(sprite)
    }

    /// An object with this look at a place.
    pub(crate) fn at(self, position: Vec2) -> GameObject {
        self.object().with(Transform::at(position))
    }
}
