//! Positions relative to a parent.

use std::f32::consts::TAU;

use di_core::prelude::*;
use glam::Vec2;
use memento::prelude::*;

/// An object's place, relative to the nearest ancestor that has one.
#[derive(Behavior, Memento, Default)]
pub struct Transform {
    /// The offset from that ancestor, or from the map's corner if there is none.
    pub offset: Vec2,
    /// How far the object is turned. Its children turn with it.
    pub angle: f32,
    #[inject(parent, recursive)]
    parent: Option<Dep<Transform>>,
}

impl Transform {
    /// A transform at an offset, not turned.
    pub fn at(offset: Vec2) -> Self {
        Self { offset, ..Self::default() }
    }

    /// The position on the map.
    pub fn position(&self) -> Vec2 {
        let Some(parent) = &self.parent else { return self.offset };
        let parent = parent.borrow();
        parent.position() + Vec2::from_angle(parent.heading()).rotate(self.offset)
    }

    /// The angle on the map.
    pub fn heading(&self) -> f32 {
        self.angle + self.parent.as_ref().map_or(0.0, |parent| parent.borrow().heading())
    }
}

#[derive(Behavior, Memento, Default)]
struct Spin {
    speed: f32,
    #[inject]
    transform: Dep<Transform>,
}

impl Lifecycle for Spin {
    fn update(&mut self, cx: &mut Context) {
        let mut transform = self.transform.borrow_mut();
        transform.angle = (transform.angle + self.speed * cx.dt()) % TAU;
    }
}

/// A child that carries `count` satellites in a circle around its parent.
pub fn orbit(count: u8, radius: f32, speed: f32, satellite: fn() -> GameObject) -> GameObject {
    let satellites = (0..count).map(|index| {
        let angle = TAU * f32::from(index) / f32::from(count);
        satellite().with(Transform::at(Vec2::from_angle(angle) * radius))
    });
    GameObject::new("orbit")
        .with(Transform::default())
        .with(Spin { speed, ..Spin::default() })
        .children(satellites)
}
