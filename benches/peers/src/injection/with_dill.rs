use std::hint::black_box;
use std::sync::Arc;

use dill::{Catalog, component};
use harness::injection::{Job, LEAF, MANAGERS, side};
use harness::{Side, chain_end};
use seq_macro::seq;

use super::{Manager, Request, graph_sum};

struct Link4 {
    value: u64,
}

#[component]
impl Link4 {
    fn new() -> Self {
        Self { value: LEAF }
    }
}

// Components are transient by default: each is made anew for its owner.
macro_rules! components {
    ($($name:ident $fields:tt)*) => {
        $(#[component] struct $name $fields)*

        fn catalog() -> Catalog {
            let mut builder = Catalog::builder();
            seq!(N in 0..100 { builder.add_value(Manager::<N>(N)); });
            builder.add::<Link4>()$(.add::<$name>())*.build()
        }
    };
}

components! {
    Link3 { next: Arc<Link4> }
    Link2 { next: Arc<Link3> }
    Link1 { next: Arc<Link2> }
    Link0 { next: Arc<Link1> }
    PartX { manager: Arc<Manager<4>> }
    PartY { manager: Arc<Manager<5>> }
    PartZ { manager: Arc<Manager<6>> }
    Graph {
        a: Arc<Manager<1>>, b: Arc<Manager<2>>, c: Arc<Manager<3>>,
        x: Arc<PartX>, y: Arc<PartY>, z: Arc<PartZ>,
    }
}

fn read<const N: u64>(catalog: &Catalog) -> u64 {
    catalog.get_one::<Manager<N>>().unwrap().0
}

pub fn sides(job: Job) -> Option<Side> {
    Some(match job {
        Job::LookUp => {
            side("dill", MANAGERS, catalog, |all| seq!(N in 0..100 { 0 #(+ read::<N>(all))* }))
        }
        Job::Field => return None,
        Job::Chain => side("dill", 1, catalog, |all| chain_end!(all.get_one::<Link0>().unwrap())),
        Job::Graph => side("dill", 1, catalog, |all| graph_sum!(all.get_one::<Graph>().unwrap())),
        Job::Child => side("dill", 1, catalog, |parent| {
            read::<7>(black_box(&parent.builder_chained().add_value(Request(1)).build()))
        }),
    })
}
