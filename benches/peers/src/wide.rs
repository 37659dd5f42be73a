//! Bevy, in those wide cases for which it has a direct equivalent.

use bevy_ecs::prelude::*;
use harness::Side;
use harness::model::{Body, CALLS, passes};
use harness::rollback::Flat;
use harness::scene::{Frames, GROUP, frames};
use harness::wide::{TYPES, picker};
use seq_macro::seq;

use crate::bevy::{FlatWorld, Position, Scale, digest, parts};

/// The Bevy side of the case `name`, if there is one.
pub fn side(name: &str, objects: usize) -> Option<Side> {
    Some(match name {
        "flat-spawn" => flat_spawn(objects),
        "all" => all(objects),
        "get" => get(objects),
        "move-one" => move_one(objects),
        _ => return None,
    })
}

pub fn types_frame(objects: usize) -> Side {
    frames("Bevy", objects, move || ManyTypes::new(objects))
}

fn flat_spawn(objects: usize) -> Side {
    Side::new("Bevy", move || {
        move |meter| {
            let mut world = World::new();
            let parent = world.spawn(Scale(1.0)).id();
            meter.time(objects, || {
                for body in (0..objects).map(Body::new) {
                    world.spawn((parts(body), ChildOf(parent)));
                }
            });
            digest(&mut world)
        }
    })
}

fn all(objects: usize) -> Side {
    Side::new("Bevy", move || {
        let mut world = FlatWorld::new(objects).world;
        let mut query = world.query::<&Position>();
        move |meter| {
            let passes = passes(objects);
            let pass = |_| {
                let positions = query.iter(std::hint::black_box(&world));
                positions.map(|position| u64::from(position.0[0].to_bits())).sum::<u64>()
            };
            meter.time(objects * passes, || (0..passes).map(pass).sum())
        }
    })
}

fn get(objects: usize) -> Side {
    Side::new("Bevy", move || {
        let (flat, mut pick) = (FlatWorld::new(objects), picker(objects));
        move |meter| {
            meter.time_each(CALLS, |_| {
                flat.world.get::<Position>(flat.entities[pick()]).unwrap().0[0].to_bits().into()
            })
        }
    })
}

fn move_one(objects: usize) -> Side {
    Side::new("Bevy", move || {
        let (FlatWorld { mut world, entities }, mut pick) =
            (FlatWorld::new(objects), picker(objects));
        let parent = |children| world.spawn(Scale(1.0)).add_children(children).id();
        let parents: Vec<Entity> = entities.chunks(GROUP).map(parent).collect();
        move |meter| {
            meter.time(CALLS, || {
                for _ in 0..CALLS {
                    world.entity_mut(entities[pick()]).insert(ChildOf(parents[pick() / GROUP]));
                }
            });
            world.get::<Children>(parents[0]).map_or(0, |children| children.len() as u64)
        }
    })
}

#[derive(Component)]
struct Counter<const N: usize>(u64);

fn count<const N: usize>(mut counters: Query<&mut Counter<N>>) {
    counters.iter_mut().for_each(|mut counter| counter.0 += N as u64);
}

struct ManyTypes {
    world: World,
    schedule: Schedule,
}

impl ManyTypes {
    fn new(objects: usize) -> Self {
        let (mut world, mut schedule) = (World::new(), Schedule::default());
        seq!(N in 0..200 {
            schedule.add_systems(count::<N>);
            world.spawn_batch((N..objects).step_by(TYPES).map(|_| Counter::<N>(0)));
        });
        Self { world, schedule }
    }

    fn total<const N: usize>(&mut self) -> u64 {
        self.world.query::<&Counter<N>>().iter(&self.world).map(|counter| counter.0).sum()
    }
}

impl Frames for ManyTypes {
    fn frame(&mut self) {
        self.schedule.run(&mut self.world);
    }

    fn digest(&mut self) -> u64 {
        seq!(N in 0..200 { 0 #(+ self.total::<N>())* })
    }
}
