//! Behaviors that own a string and a vector.

use di_core::prelude::*;
use harness::Side;
use harness::wide::checked;
use memento::prelude::*;

use crate::bodies::engine;

#[derive(Behavior, Memento, Default)]
struct Bag {
    label: String,
    items: Vec<u32>,
}

fn fill(engine: &mut Engine, objects: usize) {
    for _ in 0..objects {
        let bag = Bag { label: "a bag of holding".into(), items: vec![0; 8] };
        engine.spawn(engine.root(), GameObject::new("bag").with(bag)).unwrap();
    }
}

fn change_all(engine: &Engine) {
    engine.all::<Bag>().for_each(|bag| bag.borrow_mut().items[0] += 1);
}

fn untouched(engine: &Engine) -> usize {
    engine.all::<Bag>().filter(|bag| bag.borrow().items[0] == 0).count()
}

fn saved_world(objects: usize) -> (Snapshot<Engine>, Engine) {
    let mut engine = engine();
    fill(&mut engine, objects);
    (engine.snapshot().unwrap(), engine)
}

pub fn spawn(objects: usize) -> Side {
    checked(
        || (),
        move |(), meter| {
            let mut engine = engine();
            meter.time(objects, || fill(&mut engine, objects));
            assert_eq!(untouched(&engine), objects);
        },
    )
}

/// Everything has changed. The time includes dropping the last snapshot.
pub fn snapshot(objects: usize) -> Side {
    checked(
        move || saved_world(objects),
        move |(last, engine), meter| {
            change_all(engine);
            meter.time(objects, || *last = engine.snapshot().unwrap());
            engine.restore(last).unwrap();
            assert_eq!(untouched(engine), 0);
        },
    )
}

pub fn restore(objects: usize) -> Side {
    checked(
        move || saved_world(objects),
        move |(first, engine), meter| {
            change_all(engine);
            meter.time(objects, || engine.restore(first).unwrap());
            assert_eq!(untouched(engine), objects);
        },
    )
}
