//! Look-ups and construction. Every engine in this program has the managers declared here.

use std::hint::black_box;

use di_core::prelude::*;
use harness::injection::{self, Job, LEAF, MANAGERS};
use harness::{OURS, Side, chain_end};
use seq_macro::seq;

use crate::bodies::engine;

seq!(N in 0..100 {
    #(
        #[singleton]
        struct Manager~N(u64);

        #[allow(clippy::derivable_impls, reason = "only the first holds zero")]
        impl Default for Manager~N {
            fn default() -> Self {
                Self(N)
            }
        }
    )*

    fn look_up_all(engine: &Engine) -> u64 {
        0 #(+ read(engine.global::<Manager~N>().unwrap(), |manager| manager.0))*
    }

    fn all_instances(_: &Engine) -> u64 {
        0 #(+ read(Manager~N::instance().unwrap(), |manager| manager.0))*
    }

    fn container() -> Container {
        let container = Container::new();
        #(container.register(Manager~N::default()).unwrap();)*
        container
    }
});

/// Drops each handle before the next look-up, which a temporary in the sum would not.
#[inline]
fn read<T>(manager: Dep<T>, number: fn(&T) -> u64) -> u64 {
    number(&manager.borrow())
}

#[derive(Behavior, Default)]
struct Reader {
    #[inject_global]
    manager: Dep<Manager7>,
}

#[derive(Behavior)]
struct Link4 {
    value: u64,
}

impl Default for Link4 {
    fn default() -> Self {
        Self { value: LEAF }
    }
}

macro_rules! behaviors {
    ($($name:ident $fields:tt)*) => { $(#[derive(Behavior, Default)] struct $name $fields)* };
}

behaviors! {
    Link3 { #[inject(nested)] next: Link4 }
    Link2 { #[inject(nested)] next: Link3 }
    Link1 { #[inject(nested)] next: Link2 }
    Link0 { #[inject(nested)] next: Link1 }
    PartX { #[inject_global] manager: Dep<Manager4> }
    PartY { #[inject_global] manager: Dep<Manager5> }
    PartZ { #[inject_global] manager: Dep<Manager6> }
    Graph {
        #[inject_global] a: Dep<Manager1>,
        #[inject_global] b: Dep<Manager2>,
        #[inject_global] c: Dep<Manager3>,
        #[inject(nested)] x: PartX,
        #[inject(nested)] y: PartY,
        #[inject(nested)] z: PartZ,
    }
}

fn graph(engine: &Engine) -> u64 {
    let Graph { a, b, c, x, y, z } = &black_box(engine.create::<Graph>().unwrap());
    let parts = x.manager.borrow().0 + y.manager.borrow().0 + z.manager.borrow().0;
    a.borrow().0 + b.borrow().0 + c.borrow().0 + parts
}

struct Request(#[expect(dead_code, reason = "it is only registered")] u64);

fn child(parent: &Container) -> u64 {
    let child = parent.child();
    child.register(Request(1)).unwrap();
    black_box(&child).resolve::<Manager7>().unwrap().borrow().0
}

fn reader() -> (Reader, Engine) {
    let engine = engine();
    (engine.create().unwrap(), engine)
}

pub fn side(job: Job) -> Side {
    use injection::side;
    match job {
        Job::LookUp => side(OURS, MANAGERS, engine, look_up_all),
        Job::Field => side(OURS, 1, reader, |(reader, _)| reader.manager.borrow().0),
        Job::Chain => side(OURS, 1, engine, |engine| chain_end!(engine.create::<Link0>().unwrap())),
        Job::Graph => side(OURS, 1, engine, graph),
        Job::Child => side(OURS, 1, container, child),
    }
}

/// The look-up through `T::instance()`.
pub fn instances() -> Side {
    injection::side(OURS, MANAGERS, engine, all_instances)
}
