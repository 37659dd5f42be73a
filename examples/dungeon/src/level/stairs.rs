//! The way down.

use di_core::prelude::*;
use glam::Vec2;
use memento::prelude::*;

use crate::hero::Hero;
use crate::space::Transform;
use crate::sprite::Look;

/// The hero stands on the stairs.
pub(super) struct StairsTaken;

/// Leads to the next floor.
#[derive(Behavior, Memento, Default)]
pub struct Stairs {
    #[inject]
    transform: Dep<Transform>,
    #[inject_global]
    hero: Dep<Hero>,
}

impl Stairs {
    pub(super) fn at(position: Vec2) -> GameObject {
        Look::Stairs.at(position).with(Self::default())
    }
}

impl Lifecycle for Stairs {
    fn update(&mut self, cx: &mut Context) {
        if self.transform.borrow().position().distance(self.hero.borrow().position()) < 0.6 {
            cx.emit(StairsTaken);
        }
    }
}
