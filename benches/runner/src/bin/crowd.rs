//! The cases that need many types. They are a program of their own because every engine builds
//! every manager of its program, and because they are slow to compile.

use di_core::prelude::*;
use harness::model::STEP;
use harness::scene::{Frames, frames};
use harness::wide::{self, SIZES, TYPES, checked};
use harness::{Case, OURS, Side};
use memento::prelude::*;
use runner::{Options, Result, THOUSAND_MANAGERS};
use seq_macro::seq;

#[singleton]
#[derive(Default)]
struct Config;

seq!(N in 1..1000 {
    #[singleton]
    #[derive(Default)]
    struct Manager~N {
        #[inject_global]
        _config: Dep<Config>,
    }
});

seq!(N in 0..200 {
    #(
        #[derive(Behavior, Memento, Default)]
        struct Counter~N(u64);

        impl Lifecycle for Counter~N {
            fn update(&mut self, _: &mut Context) {
                self.0 += N;
            }
        }
    )*

    const OBJECTS: [fn() -> GameObject; TYPES] = [#(|| GameObject::new("counter").with(Counter~N(0)),)*];

    const TOTALS: [fn(&Engine) -> u64; TYPES] = [#(|engine| engine.all::<Counter~N>().map(|it| it.borrow().0).sum(),)*];
});

/// Objects that take turns among the types.
struct ManyTypes(Engine);

impl ManyTypes {
    fn new(objects: usize) -> Self {
        let mut world = Self(Engine::builder().only::<Config>().build().unwrap());
        world.fill(objects);
        world
    }

    fn fill(&mut self, objects: usize) {
        for object in OBJECTS.iter().cycle().take(objects) {
            self.0.spawn(self.0.root(), object()).unwrap();
        }
    }
}

impl Frames for ManyTypes {
    fn frame(&mut self) {
        self.0.update(STEP).unwrap();
    }

    fn digest(&mut self) -> u64 {
        TOTALS.iter().map(|total| total(&self.0)).sum()
    }
}

fn frame(objects: usize) -> Side {
    frames(OURS, objects, move || ManyTypes::new(objects))
}

fn spawn(objects: usize) -> Side {
    checked(
        || (),
        move |(), meter| {
            let mut world = ManyTypes::new(0);
            meter.time(objects, || world.fill(objects));
            assert_eq!(world.0.children(world.0.root()).count(), objects);
        },
    )
}

fn snapshot(objects: usize) -> Side {
    checked(
        move || ManyTypes::new(objects),
        move |world, meter| {
            world.frame();
            let (snapshot, digest) =
                (meter.time(objects, || world.0.snapshot().unwrap()), world.digest());
            world.frame();
            world.0.restore(&snapshot).unwrap();
            assert_eq!(world.digest(), digest);
        },
    )
}

fn main() -> Result {
    let new_engine = checked(
        || (),
        |(), meter| {
            let engine = meter.time(1000, || Engine::new().unwrap());
            assert!(engine.global::<Manager999>().unwrap().borrow()._config.is_alive());
        },
    );
    let mut cases = vec![Case::new(THOUSAND_MANAGERS, "manager", [new_engine])];
    for size in SIZES {
        cases.push(wide::case(
            "types-frame",
            size,
            "object",
            [frame(size), peers::wide::types_frame(size)],
        ));
        cases.push(wide::case("types-spawn", size, "object", [spawn(size)]));
        cases.push(wide::case("types-snapshot", size, "object", [snapshot(size)]));
    }
    Options::from_env()?.answer(cases)
}
