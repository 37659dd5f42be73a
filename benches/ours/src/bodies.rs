//! The behaviors that most cases share.

use di_core::prelude::*;
use harness::model::{Body, STEP, Vec3, advance};
use harness::rollback::Flat;
use harness::scene::Frames;
use memento::prelude::*;

pub fn engine() -> Engine {
    Engine::new().unwrap()
}

#[singleton]
pub struct Time(pub f32);

impl Default for Time {
    fn default() -> Self {
        Self(STEP)
    }
}

#[derive(Behavior, Memento, Default)]
pub struct Velocity {
    pub value: Vec3,
}

#[derive(Behavior, Memento, Default)]
pub struct Health {
    hp: f32,
    max: f32,
}

#[derive(Behavior, Memento, Default)]
pub struct Scale(pub f32);

/// Moves without regard to a parent.
#[derive(Behavior, Memento, Default)]
pub struct Position {
    pub value: Vec3,
    #[inject]
    velocity: Dep<Velocity>,
    #[inject_global]
    time: Dep<Time>,
}

impl Lifecycle for Position {
    fn update(&mut self, _: &mut Context) {
        advance(&mut self.value, &self.velocity.borrow().value, self.time.borrow().0);
    }
}

/// An object with the velocity and the health of `body`, and with a behavior that moves it.
#[inline(always)]
pub fn object(body: Body, position: impl Behavior) -> GameObject {
    let health = Health { hp: body.hp, max: body.max_hp };
    GameObject::new("body").with(position).with(Velocity { value: body.velocity }).with(health)
}

#[inline]
pub fn plain_object(seed: usize) -> GameObject {
    let body = Body::new(seed);
    object(body, Position { value: body.position, ..Default::default() })
}

/// The digest of every object that has a `T`, which holds its position.
pub fn digest<T: 'static>(engine: &Engine, position: fn(&T) -> Vec3) -> u64 {
    let digest = |dep: Dep<T>| {
        let velocity = engine.get::<Velocity>(dep.object()).unwrap().borrow().value;
        let Health { hp, max } = *engine.get::<Health>(dep.object()).unwrap().borrow();
        Body { position: position(&dep.borrow()), velocity, hp, max_hp: max }.digest()
    };
    engine.all::<T>().map(digest).sum()
}

pub fn plain_digest(engine: &Engine) -> u64 {
    digest::<Position>(engine, |position| position.value)
}

/// Objects under the root.
pub struct FlatWorld {
    pub engine: Engine,
    pub ids: Vec<ObjectId>,
}

impl Flat for FlatWorld {
    fn new(objects: usize) -> Self {
        let mut engine = engine();
        let ids = (0..objects)
            .map(|seed| engine.spawn(engine.root(), plain_object(seed)).unwrap())
            .collect();
        Self { engine, ids }
    }

    fn set(&mut self, index: usize, body: Body) {
        let (engine, id) = (&self.engine, self.ids[index]);
        engine.get::<Position>(id).unwrap().borrow_mut().value = body.position;
        engine.get::<Velocity>(id).unwrap().borrow_mut().value = body.velocity;
        *engine.get::<Health>(id).unwrap().borrow_mut() = Health { hp: body.hp, max: body.max_hp };
    }

    fn digest(&mut self) -> u64 {
        plain_digest(&self.engine)
    }
}

impl Frames for FlatWorld {
    fn frame(&mut self) {
        self.engine.update(STEP).unwrap();
    }

    fn digest(&mut self) -> u64 {
        plain_digest(&self.engine)
    }
}
