//! Hit points, and what happens when they run out.

use di_core::prelude::*;
use glam::Vec2;
use memento::prelude::*;

use super::damage::Damageable;
use crate::events::{Effect, EffectKind};
use crate::space::Transform;

/// Something that an object does when its [`Health`] runs out.
pub trait OnDeath {
    /// Runs once, just before the object is destroyed.
    fn on_death(&mut self, position: Vec2, cx: &mut Context);
}

/// Destroys its object after enough damage.
#[derive(Behavior, Memento, Default)]
pub struct Health {
    points: u32,
    full: u32,
    flinch: f32,
    #[inject]
    transform: Dep<Transform>,
    #[inject]
    last_acts: Vec<Dep<dyn OnDeath>>,
}

impl Health {
    /// Full health.
    pub fn new(points: u32) -> Self {
        Self { points, full: points, ..Self::default() }
    }

    /// How much is left, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.points as f32 / self.full as f32
    }

    /// Whether it was hit a moment ago.
    pub fn is_flinching(&self) -> bool {
        self.flinch > 0.0
    }
}

impl Lifecycle for Health {
    fn update(&mut self, cx: &mut Context) {
        self.flinch = (self.flinch - cx.dt()).max(0.0);
    }
}

#[provides]
impl Damageable for Health {
    fn take_damage(&mut self, amount: u32, cx: &mut Context) {
        let was_alive = self.points > 0;
        self.points = self.points.saturating_sub(amount);
        self.flinch = 0.07;
        if was_alive && self.points == 0 {
            let position = self.transform.borrow().position();
            for act in &self.last_acts {
                act.borrow_mut().on_death(position, cx);
            }
            cx.emit(Effect(EffectKind::Death, position));
            cx.destroy(cx.object());
        }
    }
}
