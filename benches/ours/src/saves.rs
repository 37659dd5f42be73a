//! A live engine to a file's contents, and those to a live engine with every field wired.

use harness::saves::{Format, Job, side};
use harness::{OURS, Side};
use memento::prelude::*;
use memento::{Header, Limits, LoadOptions};

use crate::bodies::FlatWorld;

pub fn json(job: Job, objects: usize) -> Side {
    side::<Json>(OURS, job, objects)
}

pub fn binary(job: Job, objects: usize) -> Side {
    side::<Binary>(OURS, job, objects)
}

/// A million objects take more JSON than the default limit allows.
fn roomy() -> Limits {
    Limits { max_bytes: 1 << 30, ..Limits::default() }
}

struct Json;

impl Format for Json {
    type World = FlatWorld;
    type File = Vec<u8>;

    fn save(world: &mut FlatWorld) -> Vec<u8> {
        let snapshot = world.engine.snapshot().unwrap();
        snapshot.encode(memento::Format::Json, &Header::default(), &roomy()).unwrap()
    }

    fn load(file: &Vec<u8>, empty: &mut FlatWorld) {
        let snapshot = Snapshot::decode(file, &LoadOptions::new(roomy())).unwrap();
        empty.engine.restore(&snapshot).unwrap();
    }
}

struct Binary;

impl Format for Binary {
    type World = FlatWorld;
    type File = Vec<u8>;

    fn save(world: &mut FlatWorld) -> Vec<u8> {
        world.engine.snapshot().unwrap().to_bytes().unwrap()
    }

    fn load(file: &Vec<u8>, empty: &mut FlatWorld) {
        empty.engine.restore(&Snapshot::from_bytes(file).unwrap()).unwrap();
    }
}
