//! What is done with snapshots.

use di_core::prelude::*;
use harness::Side;
use harness::model::Body;
use harness::rollback::{Flat, Rollback};
use harness::scene::GROUP;
use harness::wide::{checked, picker};
use memento::prelude::*;

use crate::bodies::{FlatWorld, Position, engine, plain_object};

/// A flat world, a snapshot of it, and a stream of its indices.
fn saved_world(objects: usize) -> (Snapshot<Engine>, FlatWorld, impl FnMut() -> usize) {
    let mut world = FlatWorld::new(objects);
    (world.snapshot(), world, picker(objects))
}

/// The objects that a frame replaces, whatever the size of the world.
const CHURN: usize = 10;

fn replace(engine: &mut Engine, old: ObjectId) -> ObjectId {
    engine.destroy(old).unwrap();
    engine.spawn(engine.root(), plain_object(0)).unwrap()
}

/// The time includes dropping the last snapshot.
pub fn churn_snapshot(objects: usize) -> Side {
    checked(
        move || saved_world(objects),
        |(last, world, pick), meter| {
            for _ in 0..10 {
                for at in [(); CHURN].map(|()| pick()) {
                    world.ids[at] = replace(&mut world.engine, world.ids[at]);
                }
                meter.time(1, || *last = world.snapshot());
            }
            world.restore(last);
            assert!(world.ids.iter().all(|&id| world.engine.exists(id)));
        },
    )
}

pub fn churn_restore(objects: usize) -> Side {
    checked(
        move || saved_world(objects),
        |(first, world, pick), meter| {
            let dead = [(); CHURN].map(|()| world.ids[pick()]);
            let born = dead.map(|id| replace(&mut world.engine, id));
            meter.time(1, || world.restore(first));
            assert_eq!(dead.map(|id| world.engine.exists(id)), [true; CHURN]);
            assert_eq!(born.map(|id| world.engine.exists(id)), [false; CHURN]);
        },
    )
}

/// Everything has changed since the last checksum.
pub fn checksum(objects: usize) -> Side {
    checked(
        move || (FlatWorld::new(objects), None),
        move |(world, last), meter| {
            world.engine.update(1.0).unwrap();
            let snapshot = world.snapshot();
            let sum = Some(meter.time(objects, || snapshot.checksum()));
            assert_ne!(std::mem::replace(last, sum), sum);
        },
    )
}

/// One field of one object has changed.
pub fn diff_one(objects: usize) -> Side {
    checked(
        move || saved_world(objects),
        |(before, world, pick), meter| {
            world.engine.get::<Position>(world.ids[pick()]).unwrap().borrow_mut().value[0] += 1.0;
            let after = world.snapshot();
            assert_eq!(meter.time(1, || before.diff(&after)).changes().len(), 1);
            *before = after;
        },
    )
}

/// Copies of a parent with ten children.
pub fn prefab(objects: usize) -> Side {
    let build = || {
        let mut engine = engine();
        let group = (0..GROUP).map(plain_object).fold(GameObject::new("group"), GameObject::child);
        let top = engine.spawn(engine.root(), group).unwrap();
        engine.snapshot_subtree(top).unwrap()
    };
    checked(build, move |prefab, meter| {
        let (mut world, copies) = (FlatWorld::new(0), objects / GROUP);
        let engine = &mut world.engine;
        meter.time(objects, || {
            (0..copies).for_each(|_| _ = engine.spawn(engine.root(), &*prefab).unwrap())
        });
        let one_copy: u64 = (0..GROUP).map(|seed| Body::new(seed).digest()).sum();
        assert_eq!(world.digest(), one_copy * copies as u64);
    })
}

/// Lists a folder of saves, each of 100 objects. The files are in the system's cache.
pub fn list_slots(slots: usize) -> Side {
    let build = move || {
        let folder = tempfile::tempdir().unwrap();
        let saves = Saves::at(folder.path());
        saves.save("0", &FlatWorld::new(100).engine).unwrap();
        // Copying spares the set-up a thousand waits for the disk.
        let file = |slot: usize| folder.path().join(format!("{slot}.json"));
        (1..slots).for_each(|slot| _ = std::fs::copy(file(0), file(slot)).unwrap());
        (saves, folder)
    };
    checked(build, move |(saves, _), meter| {
        assert_eq!(meter.time(slots, || saves.list().unwrap()).len(), slots);
    })
}
