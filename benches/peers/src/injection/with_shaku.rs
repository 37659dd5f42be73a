use std::error::Error;
use std::hint::black_box;
use std::sync::Arc;

use harness::injection::{Job, LEAF, MANAGERS, side};
use harness::{Side, chain_end};
use seq_macro::seq;
use shaku::{Component, HasComponent, HasProvider, Module, ModuleBuildContext, Provider, module};

use super::{Manager, graph_sum};

impl<M: Module, const N: u64> Component<M> for Manager<N> {
    type Interface = Self;
    type Parameters = ();

    fn build(_: &mut ModuleBuildContext<M>, (): ()) -> Box<Self> {
        Box::new(Self(N))
    }
}

struct Link4 {
    value: u64,
}

impl<M: Module> Provider<M> for Link4 {
    type Interface = Self;

    fn provide(_: &M) -> Result<Box<Self>, Box<dyn Error>> {
        Ok(Box::new(Self { value: LEAF }))
    }
}

// The derives take only trait objects. These are the impls that they write, for concrete types.
macro_rules! providers {
    ($($name:ident { $($manager:ident: $shared:ty),*; $($part:ident: $owned:ty),* })*) => {$(
        struct $name { $($manager: Arc<$shared>,)* $($part: Box<$owned>,)* }

        impl Provider<Root> for $name {
            type Interface = Self;

            fn provide(root: &Root) -> Result<Box<Self>, Box<dyn Error>> {
                Ok(Box::new(Self { $($manager: root.resolve(),)* $($part: root.provide()?,)* }))
            }
        }
    )*};
}

providers! {
    Link3 { ; next: Link4 }
    Link2 { ; next: Link3 }
    Link1 { ; next: Link2 }
    Link0 { ; next: Link1 }
    PartX { manager: M4; }
    PartY { manager: M5; }
    PartZ { manager: M6; }
    Graph { a: M1, b: M2, c: M3; x: PartX, y: PartY, z: PartZ }
}

/// What a child container is given.
type Request = Manager<100>;

seq!(N in 0..100 {
    #(type M~N = Manager<N>;)*

    module! {
        Root {
            components = [#(M~N,)*],
            providers = [Link0, Link1, Link2, Link3, Link4, PartX, PartY, PartZ, Graph]
        }
    }
});

module! {
    Child {
        components = [Request],
        providers = [],
        use Root { components = [M7], providers = [] }
    }
}

fn root() -> Arc<Root> {
    Arc::new(Root::builder().build())
}

fn by_reference<const N: u64>(module: &impl HasComponent<Manager<N>>) -> u64 {
    module.resolve_ref().0
}

fn by_handle<const N: u64>(module: &impl HasComponent<Manager<N>>) -> u64 {
    module.resolve().0
}

fn provide<T>(module: &impl HasProvider<T>) -> Box<T> {
    module.provide().unwrap()
}

pub fn sides(job: Job) -> Vec<Side> {
    match job {
        Job::LookUp => vec![
            side(
                "shaku",
                MANAGERS,
                root,
                |root| seq!(N in 0..100 { 0 #(+ by_reference::<N>(&**root))* }),
            ),
            side(
                "shaku Arc",
                MANAGERS,
                root,
                |root| seq!(N in 0..100 { 0 #(+ by_handle::<N>(&**root))* }),
            ),
        ],
        Job::Field => Vec::new(),
        Job::Chain => vec![side("shaku", 1, root, |root| chain_end!(provide::<Link0>(&**root)))],
        Job::Graph => vec![side("shaku", 1, root, |root| graph_sum!(provide::<Graph>(&**root)))],
        Job::Child => vec![side("shaku", 1, root, |root| {
            let child = Child::builder(Arc::clone(root)).build();
            by_reference::<7>(black_box(&child))
        })],
    }
}
