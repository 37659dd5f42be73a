//! Things that take up room.

use di_core::prelude::*;
use glam::Vec2;
use memento::prelude::*;

use super::map::Map;
use super::transform::Transform;

/// How hard overlapping bodies push each other apart.
const STIFFNESS: f32 = 14.0;

/// Moves its object, and keeps it out of walls, pits and other bodies.
#[derive(Behavior, Memento, Default)]
// After everything that steers.
#[behavior(order = 10)]
pub struct Body {
    /// In tiles a second.
    pub velocity: Vec2,
    radius: f32,
    #[inject]
    transform: Dep<Transform>,
    #[inject(recursive)]
    map: Dep<Map>,
}

impl Body {
    /// A body at rest. Its radius is below half a tile, so that it fits through any gap.
    pub fn new(radius: f32) -> Self {
        Self { radius, ..Self::default() }
    }

    /// Where it is.
    pub fn position(&self) -> Vec2 {
        self.transform.borrow().offset
    }

    /// Puts it somewhere else at once.
    pub fn teleport(&mut self, to: Vec2) {
        self.transform.borrow_mut().offset = to;
    }
}

impl Lifecycle for Body {
    fn update(&mut self, cx: &mut Context) {
        let (position, mut velocity) = (self.position(), self.velocity);
        // `all` never yields the value whose hook is running, so each of these can be borrowed.
        for other in cx.all::<Body>() {
            let other = other.borrow();
            let away = position - other.position();
            let reach = self.radius + other.radius;
            if away.length_squared() < reach * reach {
                velocity += away.normalize_or(Vec2::X) * (reach - away.length()) * STIFFNESS;
            }
        }
        // A longer stride could carry its center into a wall.
        let stride = (velocity * cx.dt()).clamp_length_max(self.radius * 0.9);
        let position = self.map.borrow().push_out(position + stride, self.radius);
        self.teleport(position);
    }
}
