//! Look-ups, trait objects and events.

use std::hint::black_box;

use di_core::prelude::*;
use harness::model::{CALLS, STEP, passes};
use harness::rollback::Flat;
use harness::wide::{checked, picker};
use harness::{OURS, Side};

use crate::bodies::{FlatWorld, Position, engine};

fn first_bits(position: Dep<Position>) -> u64 {
    position.borrow().value[0].to_bits().into()
}

fn world(objects: usize, object: impl Fn(usize) -> GameObject) -> Engine {
    let mut engine = engine();
    (0..objects).for_each(|index| _ = engine.spawn(engine.root(), object(index)).unwrap());
    engine
}

pub fn get(objects: usize) -> Side {
    Side::new(OURS, move || {
        let (FlatWorld { engine, ids }, mut pick) = (FlatWorld::new(objects), picker(objects));
        move |meter| meter.time_each(CALLS, |_| first_bits(engine.get(ids[pick()]).unwrap()))
    })
}

pub fn all(objects: usize) -> Side {
    Side::new(OURS, move || {
        let (engine, passes) = (FlatWorld::new(objects).engine, passes(objects));
        let pass = move || black_box(&engine).all().map(first_bits).sum::<u64>();
        move |meter| meter.time(objects * passes, || (0..passes).map(|_| pass()).sum())
    })
}

/// A random path, among siblings that each have a name of their own.
pub fn find(objects: usize) -> Side {
    let object = |index| GameObject::new(format!("goblin{index}")).child(GameObject::new("sword"));
    checked(
        move || (world(objects, object), picker(objects)),
        |(engine, pick), meter| {
            let paths = [(); 20].map(|()| format!("goblin{}/sword", pick()));
            let found = meter
                .time(paths.len(), || paths.iter().filter_map(|path| engine.find(path)).count());
            assert_eq!(found, paths.len());
        },
    )
}

trait Damageable {
    fn hit(&mut self);
    fn hits(&self) -> u64;
}

macro_rules! damageable {
    ($($name:ident)*) => {$(
        #[derive(Behavior)]
        struct $name(u64);

        #[provides]
        impl Damageable for $name {
            fn hit(&mut self) {
                self.0 += 1;
            }

            fn hits(&self) -> u64 {
                self.0
            }
        }
    )*};
}

damageable!(Flesh Wood);

#[derive(Behavior, Default)]
struct Fire {
    #[inject]
    fuel: Dep<dyn Damageable>,
}

impl Lifecycle for Fire {
    fn update(&mut self, _: &mut Context) {
        self.fuel.borrow_mut().hit();
    }
}

pub fn dyn_frame(objects: usize) -> Side {
    let object = |index: usize| {
        let fire = GameObject::new("fire").with(Fire::default());
        if index.is_multiple_of(3) { fire.with(Flesh(0)) } else { fire.with(Wood(0)) }
    };
    let hits = |engine: &Engine| {
        engine.all::<dyn Damageable>().map(|fuel| fuel.borrow().hits()).sum::<u64>()
    };
    checked(
        move || world(objects, object),
        move |engine, meter| {
            let (before, passes) = (hits(engine), passes(objects));
            meter.time(objects * passes, || (0..passes).for_each(|_| engine.update(STEP).unwrap()));
            assert_eq!(hits(engine) - before, (objects * passes) as u64);
        },
    )
}

struct Noise(usize);

#[derive(Behavior)]
struct Ear(usize);

#[provides]
impl Listener<Noise> for Ear {
    fn on(&mut self, noise: &Noise, _: &mut Context) {
        self.0 += noise.0;
    }
}

#[derive(Behavior)]
struct Bell;

impl Lifecycle for Bell {
    fn update(&mut self, cx: &mut Context) {
        cx.emit(Noise(1));
    }
}

/// Times a frame in which each of `bells` sends an event to each of `ears`.
fn events(bells: usize, ears: usize) -> Side {
    let object = move |index| match index < bells {
        true => GameObject::new("bell").with(Bell),
        false => GameObject::new("ear").with(Ear(0)),
    };
    checked(
        move || world(bells + ears, object),
        move |engine, meter| {
            meter.time(bells * ears, || engine.update(STEP).unwrap());
            let heard: usize =
                engine.all::<Ear>().map(|ear| std::mem::take(&mut ear.borrow_mut().0)).sum();
            assert_eq!(heard, bells * ears);
        },
    )
}

pub fn event_to_all(objects: usize) -> Side {
    events(1, objects)
}

pub fn events_to_one(objects: usize) -> Side {
    events(objects, 1)
}
