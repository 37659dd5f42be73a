//! The warning before a monster arrives.

use di_core::prelude::*;
use glam::Vec2;
use memento::prelude::*;

use crate::monsters::Monster;
use crate::space::Transform;
use crate::sprite::Look;

/// Turns into a monster after a moment.
#[derive(Behavior, Memento)]
pub struct Portal {
    monster: Monster,
    delay: f32,
    #[inject]
    transform: Dep<Transform>,
}

impl Portal {
    pub fn at(position: Vec2, monster: Monster) -> GameObject {
        Look::Portal.at(position).with(Self { monster, delay: 1.1, transform: Dep::default() })
    }
}

impl Lifecycle for Portal {
    fn update(&mut self, cx: &mut Context) {
        self.delay -= cx.dt();
        if self.delay <= 0.0 {
            cx.replace_object(cx.object(), self.monster.at(self.transform.borrow().position()));
        }
    }
}
