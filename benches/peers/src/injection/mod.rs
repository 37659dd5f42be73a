//! The containers, each with its default features and with concrete types, its fastest form.

mod with_dill;
mod with_froodi;
mod with_nject;
mod with_shaku;

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use bevy_ecs::prelude::*;
use harness::Side;
use harness::injection::{Job, MANAGERS, side};
use seq_macro::seq;

#[derive(Clone)]
struct Manager<const N: u64>(u64);

#[derive(Resource)]
struct BevyManager<const N: u64>(u64);

/// What a child container is given.
struct Request(#[expect(dead_code, reason = "it is only registered")] u64);

pub fn sides(job: Job) -> Vec<Side> {
    let mut sides = match job {
        Job::LookUp => vec![bevy(), type_map()],
        Job::Field => vec![side("reference", 1, || Box::new(7), |manager| **manager)],
        Job::Chain | Job::Graph | Job::Child => Vec::new(),
    };
    sides.extend(with_shaku::sides(job));
    sides.extend(
        [with_dill::sides, with_froodi::sides, with_nject::sides]
            .map(|of| of(job))
            .into_iter()
            .flatten(),
    );
    sides
}

fn bevy() -> Side {
    let build = || {
        let mut world = World::new();
        seq!(N in 0..100 { world.insert_resource(BevyManager::<N>(N)); });
        world
    };
    side(
        "Bevy",
        MANAGERS,
        build,
        |world| seq!(N in 0..100 { 0 #(+ world.resource::<BevyManager<N>>().0)* }),
    )
}

/// A `TypeId` is a hash already.
#[derive(Default)]
struct PassThrough(u64);

impl Hasher for PassThrough {
    fn write(&mut self, _: &[u8]) {
        unreachable!("a TypeId hashes as one u64");
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type TypeMap = HashMap<TypeId, Box<dyn Any>, BuildHasherDefault<PassThrough>>;

fn type_map() -> Side {
    fn read<const N: u64>(map: &TypeMap) -> u64 {
        let manager = map.get(&TypeId::of::<Manager<N>>());
        manager.and_then(|any| any.downcast_ref::<Manager<N>>()).unwrap().0
    }
    let build = || {
        let mut map = TypeMap::default();
        seq!(N in 0..100 { map.insert(TypeId::of::<Manager<N>>(), Box::new(Manager::<N>(N))); });
        map
    };
    side("TypeId map", MANAGERS, build, |map| seq!(N in 0..100 { 0 #(+ read::<N>(map))* }))
}

/// Reads every number in a graph. Each container declares its own, with the same field names.
macro_rules! graph_sum {
    ($graph:expr) => {{
        let graph = std::hint::black_box($graph);
        let parts = graph.x.manager.0 + graph.y.manager.0 + graph.z.manager.0;
        graph.a.0 + graph.b.0 + graph.c.0 + parts
    }};
}

use graph_sum;
