use std::hint::black_box;
use std::sync::Arc;

use froodi::DefaultScope::App;
use froodi::{Construct, Container, Context, instance, registry};
use harness::injection::{Job, LEAF, MANAGERS, side};
use harness::{Side, chain_end};
use seq_macro::seq;

use super::{Manager, Request, graph_sum};

struct Link4 {
    value: u64,
}

#[derive(Construct)]
struct Link<Next: Send + Sync + 'static> {
    #[di(inject_transient)]
    next: Next,
}

type Link0 = Link<Link<Link<Link<Link4>>>>;

#[derive(Construct)]
struct Part<M: Send + Sync + 'static> {
    manager: Arc<M>,
}

#[derive(Construct)]
struct Graph {
    a: Arc<Manager<1>>,
    b: Arc<Manager<2>>,
    c: Arc<Manager<3>>,
    #[di(inject_transient)]
    x: Part<Manager<4>>,
    #[di(inject_transient)]
    y: Part<Manager<5>>,
    #[di(inject_transient)]
    z: Part<Manager<6>>,
}

fn container() -> Container {
    seq!(N in 0..100 {
        Container::new(registry! {
            scope(App) [
                #(provide(instance(Manager::<N>(N))),)*
                provide(|| Ok(Link4 { value: LEAF })),
                provide::<Link<Link4>>(),
                provide::<Link<Link<Link4>>>(),
                provide::<Link<Link<Link<Link4>>>>(),
                provide::<Link0>(),
                provide::<Part<Manager<4>>>(),
                provide::<Part<Manager<5>>>(),
                provide::<Part<Manager<6>>>(),
                provide::<Graph>(),
            ],
        })
    })
}

fn read<const N: u64>(container: &Container) -> u64 {
    container.get::<Manager<N>>().unwrap().0
}

fn create<T: 'static>(container: &Container) -> T {
    container.get_transient().unwrap()
}

pub fn sides(job: Job) -> Option<Side> {
    Some(match job {
        Job::LookUp => {
            side("froodi", MANAGERS, container, |app| seq!(N in 0..100 { 0 #(+ read::<N>(app))* }))
        }
        Job::Field => return None,
        Job::Chain => side("froodi", 1, container, |app| chain_end!(create::<Link0>(app))),
        Job::Graph => side("froodi", 1, container, |app| graph_sum!(create::<Graph>(app))),
        Job::Child => side("froodi", 1, container, |app| {
            let mut context = Context::new();
            context.insert(Request(1));
            read::<7>(black_box(&app.clone().enter().with_context(context).build().unwrap()))
        }),
    })
}
