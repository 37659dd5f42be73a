//! The components of the Bevy sides.

use bevy_ecs::prelude::*;
use harness::model::{Body, STEP, Vec3};
use harness::rollback::Flat;

macro_rules! components {
    ($($item:item)*) => {$(
        #[derive(Component, Clone)]
        #[cfg_attr(feature = "bevy-ron", derive(bevy_reflect::Reflect), reflect(Component))]
        $item
    )*};
}

components! {
    pub struct Position(pub Vec3);
    pub struct Velocity(pub Vec3);
    pub struct Health { hp: f32, max: f32 }
    pub struct Scale(pub f32);
}

#[derive(Resource)]
pub struct Time(pub f32);

pub type Parts = (Position, Velocity, Health);

#[inline]
pub fn parts(body: Body) -> Parts {
    (Position(body.position), Velocity(body.velocity), Health { hp: body.hp, max: body.max_hp })
}

pub fn world_with_time() -> World {
    let mut world = World::new();
    world.insert_resource(Time(STEP));
    world
}

pub fn digest(world: &mut World) -> u64 {
    let mut bodies = world.query::<(&Position, &Velocity, &Health)>();
    let body = |(position, velocity, health): (&Position, &Velocity, &Health)| Body {
        position: position.0,
        velocity: velocity.0,
        hp: health.hp,
        max_hp: health.max,
    };
    bodies.iter(world).map(|parts| body(parts).digest()).sum()
}

/// Objects without parents.
pub struct FlatWorld {
    pub world: World,
    pub entities: Vec<Entity>,
}

impl Flat for FlatWorld {
    fn new(objects: usize) -> Self {
        let mut world = world_with_time();
        let entities = world.spawn_batch((0..objects).map(Body::new).map(parts)).collect();
        Self { world, entities }
    }

    fn set(&mut self, index: usize, body: Body) {
        self.world.entity_mut(self.entities[index]).insert(parts(body));
    }

    fn digest(&mut self) -> u64 {
        digest(&mut self.world)
    }
}
