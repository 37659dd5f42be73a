use std::ops::Range;

use bevy_ecs::prelude::*;
use bevy_ecs::spawn::SpawnIter;
use harness::model::{Body, advance};
use harness::rollback::Flat;
use harness::scene::{Frames, Scene};

use crate::bevy::{FlatWorld, Position, Scale, Time, Velocity, digest, parts, world_with_time};

/// A world whose system loops with `for_each`, or else with `for`.
pub struct Tree<const FOR_EACH: bool> {
    world: World,
    schedule: Schedule,
}

fn move_scaled<const FOR_EACH: bool>(
    time: Res<Time>,
    scales: Query<&Scale>,
    mut bodies: Query<(&mut Position, &Velocity, &ChildOf)>,
) {
    let step = time.0;
    if FOR_EACH {
        bodies.iter_mut().for_each(|(mut position, velocity, child_of)| {
            advance(&mut position.0, &velocity.0, step * scales.get(child_of.parent()).unwrap().0);
        });
    } else {
        for (mut position, velocity, child_of) in &mut bodies {
            advance(&mut position.0, &velocity.0, step * scales.get(child_of.parent()).unwrap().0);
        }
    }
}

fn move_plainly<const FOR_EACH: bool>(
    time: Res<Time>,
    mut bodies: Query<(&mut Position, &Velocity)>,
) {
    let step = time.0;
    if FOR_EACH {
        bodies
            .iter_mut()
            .for_each(|(mut position, velocity)| advance(&mut position.0, &velocity.0, step));
    } else {
        for (mut position, velocity) in &mut bodies {
            advance(&mut position.0, &velocity.0, step);
        }
    }
}

pub fn flat<const FOR_EACH: bool>(objects: usize) -> impl Frames {
    let mut schedule = Schedule::default();
    schedule.add_systems(move_plainly::<FOR_EACH>);
    Tree::<FOR_EACH> { world: FlatWorld::new(objects).world, schedule }
}

impl<const FOR_EACH: bool> Default for Tree<FOR_EACH> {
    fn default() -> Self {
        let mut schedule = Schedule::default();
        schedule.add_systems(move_scaled::<FOR_EACH>);
        let mut tree = Self { world: world_with_time(), schedule };
        // The first run builds the schedule, which is no part of the objects' memory.
        tree.frame();
        tree
    }
}

impl<const FOR_EACH: bool> Frames for Tree<FOR_EACH> {
    fn frame(&mut self) {
        self.schedule.run(&mut self.world);
        // As an `App` does after each frame; without it the record of removals grows for ever.
        self.world.clear_trackers();
    }

    fn digest(&mut self) -> u64 {
        digest(&mut self.world)
    }
}

impl<const FOR_EACH: bool> Scene for Tree<FOR_EACH> {
    type Id = Entity;

    fn spawn_group(&mut self, scale: f32, seeds: Range<usize>) -> Entity {
        let children = seeds.map(Body::new).map(parts);
        // Faster than `spawn_batch` with `ChildOf`, than a loop, and than `add_children`.
        self.world.spawn((Scale(scale), Children::spawn(SpawnIter(children)))).id()
    }

    fn destroy_group(&mut self, parent: Entity) {
        self.world.despawn(parent);
    }

    fn children(&self, parent: Entity) -> Vec<Entity> {
        self.world.get::<Children>(parent).unwrap().to_vec()
    }

    fn replace_child(&mut self, parent: Entity, old: Entity, new: Body) -> Entity {
        self.world.despawn(old);
        self.world.spawn((parts(new), ChildOf(parent))).id()
    }
}
