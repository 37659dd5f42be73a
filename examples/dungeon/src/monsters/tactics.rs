//! What monsters do.

use di_core::prelude::*;
use glam::Vec2;
use memento::prelude::*;

use super::navigator::Navigator;
use crate::combat::Gun;
use crate::space::Body;

/// How quickly a monster changes course.
const AGILITY: f32 = 6.0;

/// Walks to the hero, and stops once the hero is in sight and within `range`.
#[derive(Behavior, Memento, Default)]
pub struct Chase {
    speed: f32,
    range: f32,
    #[inject]
    body: Dep<Body>,
    #[inject(recursive)]
    navigator: Dep<Navigator>,
}

impl Chase {
    pub fn new(speed: f32, range: f32) -> Self {
        Self { speed, range, ..Self::default() }
    }
}

impl Lifecycle for Chase {
    fn update(&mut self, cx: &mut Context) {
        let (mut body, navigator) = (self.body.borrow_mut(), self.navigator.borrow());
        let position = body.position();
        let is_in_range = self.range > 0.0
            && navigator.line_of_sight(position).is_some_and(|line| line.length() < self.range);
        let direction = if is_in_range { Vec2::ZERO } else { navigator.direction(position) };
        body.velocity = body.velocity.lerp(direction * self.speed, AGILITY * cx.dt());
    }
}

/// Shoots at the hero on sight.
#[derive(Behavior, Memento, Default)]
pub struct Marksman {
    #[inject]
    body: Dep<Body>,
    #[inject]
    gun: Dep<Gun>,
    #[inject(recursive)]
    navigator: Dep<Navigator>,
}

impl Lifecycle for Marksman {
    fn update(&mut self, cx: &mut Context) {
        if let Some(line) = self.navigator.borrow().line_of_sight(self.body.borrow().position()) {
            self.gun.borrow_mut().fire(line, cx);
        }
    }
}
