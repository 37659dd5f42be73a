//! The macros in unfriendly surroundings. `Cargo.toml` renames both libraries and turns on strict lints.
#![cfg(test)]

mod attribute_order;
mod conditional;
mod generated;
mod generics;
mod no_prelude;
mod shapes;
mod spelling;

use wiring_kit::prelude::*;

#[singleton]
#[derive(Default)]
struct Clock {
    ticks: u32,
}

/// Spawns the object in a new engine whose clock reads 7.
fn spawned(object: impl Into<GameObject>) -> (Engine, ObjectId) {
    let mut engine = Engine::new().unwrap();
    engine.global::<Clock>().unwrap().borrow_mut().ticks = 7;
    let id = engine.spawn(engine.root(), object.into()).unwrap();
    (engine, id)
}

/// Attaches the behavior to an object of a new engine whose clock reads 7.
fn attached<B: Behavior>(behavior: B) -> (Engine, Dep<B>) {
    let (engine, id) = spawned(GameObject::new("subject").with(behavior));
    let behavior = engine.get(id).unwrap();
    (engine, behavior)
}
