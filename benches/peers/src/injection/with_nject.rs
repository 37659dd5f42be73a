use harness::injection::{Job, LEAF, MANAGERS, side};
use harness::{Side, chain_end};
use nject::{injectable, provider};
use seq_macro::seq;

use super::{Manager, graph_sum};

#[injectable]
struct Link4 {
    #[inject(LEAF)]
    value: u64,
}

#[injectable]
struct Link<Next> {
    next: Next,
}

type Link0 = Link<Link<Link<Link<Link4>>>>;

#[injectable]
struct Part<'a, M> {
    manager: &'a M,
}

#[injectable]
struct Graph<'a> {
    a: &'a Manager<1>,
    b: &'a Manager<2>,
    c: &'a Manager<3>,
    x: Part<'a, Manager<4>>,
    y: Part<'a, Manager<5>>,
    z: Part<'a, Manager<6>>,
}

seq!(N in 0..100 {
    #[provider]
    struct Root {
        #(#[provide] manager~N: Manager<N>,)*
    }

    fn root() -> Root {
        Root { #(manager~N: Manager(N),)* }
    }

    fn read_all(root: &Root) -> u64 {
        0 #(+ root.provide::<&Manager<N>>().0)*
    }
});

pub fn sides(job: Job) -> Option<Side> {
    Some(match job {
        Job::LookUp => side("nject", MANAGERS, root, read_all),
        Job::Chain => side("nject", 1, root, |root| chain_end!(root.provide::<Link0>())),
        Job::Graph => side("nject", 1, root, |root| graph_sum!(root.provide::<Graph>())),
        Job::Field | Job::Child => return None,
    })
}
