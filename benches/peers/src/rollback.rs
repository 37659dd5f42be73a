//! Rollback on Bevy in the manner of bevy_ggrs, and the floor that copying a `Vec` sets.

use bevy_ecs::component::Mutable;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;
use harness::Side;
use harness::model::Body;
use harness::rollback::{Flat, Job, Rollback, side};

use crate::bevy::{FlatWorld, Health, Position, Velocity};

pub fn sides(job: Job, changed: usize) -> Vec<Side> {
    vec![side::<MapWorld>("rollback map", job, changed), side::<Plain>("Vec::clone", job, changed)]
}

#[derive(Component, Clone, Copy, PartialEq, Eq, Hash)]
struct Id(u64);

type Map<T> = HashMap<Id, T>;

struct MapWorld(FlatWorld);

fn capture<T: Component + Clone>(world: &mut World) -> Map<T> {
    let system = |query: Query<(&Id, &T)>| {
        query.iter().map(|(&id, value)| (id, value.clone())).collect::<Map<T>>()
    };
    world.run_system_cached(system).unwrap()
}

fn capture_entities(query: Query<(&Id, Entity)>) -> Map<Entity> {
    query.iter().map(|(&id, entity)| (id, entity)).collect()
}

fn restore_values<T: Component<Mutability = Mutable> + Clone>(
    saved: InRef<Map<T>>,
    mut query: Query<(Entity, &Id, Option<&mut T>)>,
    mut commands: Commands,
) {
    query.iter_mut().for_each(|(entity, id, value)| match (value, saved.get(id)) {
        (Some(mut value), Some(saved)) => value.clone_from(saved),
        (Some(_), None) => _ = commands.entity(entity).remove::<T>(),
        (None, Some(saved)) => _ = commands.entity(entity).insert(saved.clone()),
        (None, None) => {}
    });
}

/// Spawns and despawns to match, and gives the map that repairs entities stored in components.
fn restore_entities(
    saved: InRef<Map<Entity>>,
    query: Query<(&Id, Entity)>,
    mut commands: Commands,
) -> EntityHashMap<Entity> {
    let mut live = capture_entities(query);
    let revive = |(id, &old): (&Id, &Entity)| {
        (old, live.remove(id).unwrap_or_else(|| commands.spawn(*id).id()))
    };
    let old_to_new = saved.iter().map(revive).collect();
    live.into_values().for_each(|entity| commands.entity(entity).despawn());
    old_to_new
}

impl Flat for MapWorld {
    fn new(objects: usize) -> Self {
        let mut flat = FlatWorld::new(objects);
        flat.world.insert_batch(flat.entities.iter().copied().zip((0..).map(Id)));
        Self(flat)
    }

    fn set(&mut self, index: usize, body: Body) {
        self.0.set(index, body);
    }

    fn digest(&mut self) -> u64 {
        self.0.digest()
    }
}

impl Rollback for MapWorld {
    type Snapshot = (Map<Entity>, Map<Position>, Map<Velocity>, Map<Health>);

    fn snapshot(&mut self) -> Self::Snapshot {
        let world = &mut self.0.world;
        let entities = world.run_system_cached(capture_entities).unwrap();
        (entities, capture(world), capture(world), capture(world))
    }

    fn restore(&mut self, (entities, positions, velocities, healths): &Self::Snapshot) {
        let world = &mut self.0.world;
        std::hint::black_box(world.run_system_cached_with(restore_entities, entities).unwrap());
        world.run_system_cached_with(restore_values, positions).unwrap();
        world.run_system_cached_with(restore_values, velocities).unwrap();
        world.run_system_cached_with(restore_values, healths).unwrap();
    }
}

/// The state alone: no ids, no tree and no types to tell apart.
pub(crate) struct Plain(pub Vec<Body>);

impl Flat for Plain {
    fn new(objects: usize) -> Self {
        Self((0..objects).map(Body::new).collect())
    }

    fn set(&mut self, index: usize, body: Body) {
        self.0[index] = body;
    }

    fn digest(&mut self) -> u64 {
        self.0.iter().map(Body::digest).sum()
    }
}

impl Rollback for Plain {
    type Snapshot = Vec<Body>;

    fn snapshot(&mut self) -> Vec<Body> {
        self.0.clone()
    }

    fn restore(&mut self, snapshot: &Vec<Body>) {
        self.0.clone_from(snapshot);
    }
}
