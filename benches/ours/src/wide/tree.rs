//! Changes to flat and deep trees.

use di_core::prelude::*;
use harness::model::{CALLS, STEP};
use harness::rollback::Flat;
use harness::scene::GROUP;
use harness::wide::{checked, picker};
use harness::{OURS, Side};

use crate::bodies::{FlatWorld, Scale, Velocity, engine, plain_digest, plain_object};

#[derive(Behavior)]
struct Team(usize);

#[derive(Behavior, Default)]
struct Member {
    #[inject(recursive)]
    team: Dep<Team>,
}

fn member() -> GameObject {
    GameObject::new("member").with(Member::default())
}

fn team(engine: &mut Engine, number: usize) -> ObjectId {
    engine.spawn(engine.root(), GameObject::new("team").with(Team(number))).unwrap()
}

fn members_of(engine: &Engine, team: usize) -> usize {
    engine.all::<Member>().filter(|member| member.borrow().team.borrow().0 == team).count()
}

/// Team 0, with a squad of `members` under it. Gives the team and the squad.
fn squad(engine: &mut Engine, members: usize) -> (ObjectId, ObjectId) {
    let team = team(engine, 0);
    let squad = (0..members).map(|_| member()).fold(GameObject::new("squad"), GameObject::child);
    (team, engine.spawn(team, squad).unwrap())
}

/// One by one, under one parent.
pub fn flat_spawn(objects: usize) -> Side {
    Side::new(OURS, move || {
        move |meter| {
            let mut engine = engine();
            let parent =
                engine.spawn(engine.root(), GameObject::new("parent").with(Scale(1.0))).unwrap();
            meter.time(objects, || {
                (0..objects).for_each(|seed| _ = engine.spawn(parent, plain_object(seed)).unwrap())
            });
            plain_digest(&engine)
        }
    })
}

/// In groups of ten, each of which injects a value from above its parent.
pub fn squad_spawn(objects: usize) -> Side {
    checked(
        || (),
        move |(), meter| {
            let mut engine = engine();
            let team = team(&mut engine, 0);
            let squad = || GameObject::new("squad").children((0..GROUP).map(|_| member()));
            meter.time(objects, || {
                (0..objects / GROUP).for_each(|_| _ = engine.spawn(team, squad()).unwrap())
            });
            assert_eq!(members_of(&engine, 0), objects);
        },
    )
}

/// In groups of ten, into the gaps that are left when random objects have gone.
pub fn gaps_spawn(objects: usize) -> Side {
    checked(
        || (),
        move |(), meter| {
            let FlatWorld { mut engine, mut ids } = FlatWorld::new(objects * 3 / 2);
            let mut pick = picker(usize::MAX);
            for _ in 0..objects {
                engine.destroy(ids.swap_remove(pick() % ids.len())).unwrap();
            }
            let group = || GameObject::new("group").children((0..GROUP).map(plain_object));
            meter.time(objects, || {
                (0..objects / GROUP).for_each(|_| _ = engine.spawn(engine.root(), group()).unwrap())
            });
            assert_eq!(engine.all::<Velocity>().count(), objects * 3 / 2);
        },
    )
}

/// Siblings one by one, oldest first.
pub fn flat_destroy(objects: usize) -> Side {
    checked(
        || (),
        move |(), meter| {
            let FlatWorld { mut engine, ids } = FlatWorld::new(objects);
            meter.time(objects, || ids.iter().for_each(|&id| engine.destroy(id).unwrap()));
            assert_eq!(plain_digest(&engine), 0);
        },
    )
}

/// Each link is spawned under the last, and injects a value from the top.
fn chain(engine: &mut Engine, links: usize) -> ObjectId {
    let top = team(engine, 0);
    (0..links).fold(top, |parent, _| engine.spawn(parent, member()).unwrap());
    top
}

pub fn deep_spawn(objects: usize) -> Side {
    checked(
        || (),
        move |(), meter| {
            let mut engine = engine();
            meter.time(objects, || chain(&mut engine, objects));
            assert_eq!(members_of(&engine, 0), objects);
        },
    )
}

pub fn deep_destroy(objects: usize) -> Side {
    checked(engine, move |engine, meter| {
        let top = chain(engine, objects);
        meter.time(objects, || engine.destroy(top).unwrap());
        assert_eq!(members_of(engine, 0), 0);
    })
}

#[derive(Behavior)]
struct Spawner(usize);

impl Lifecycle for Spawner {
    fn update(&mut self, cx: &mut Context) {
        (0..self.0).for_each(|seed| _ = cx.spawn(cx.object(), plain_object(seed)));
    }
}

pub fn hook_spawn(objects: usize) -> Side {
    checked(
        || (),
        move |(), meter| {
            let mut engine = engine();
            let spawner = engine
                .spawn(engine.root(), GameObject::new("spawner").with(Spawner(objects)))
                .unwrap();
            meter.time(objects, || engine.update(STEP).unwrap());
            assert_eq!(engine.children(spawner).count(), objects);
        },
    )
}

/// A random object to a random parent.
pub fn move_one(objects: usize) -> Side {
    Side::new(OURS, move || {
        let (FlatWorld { mut engine, ids }, mut pick) = (FlatWorld::new(objects), picker(objects));
        let parent = |children: &[ObjectId]| {
            let parent =
                engine.spawn(engine.root(), GameObject::new("parent").with(Scale(1.0))).unwrap();
            children.iter().for_each(|&child| engine.set_parent(child, parent).unwrap());
            parent
        };
        let parents: Vec<ObjectId> = ids.chunks(GROUP).map(parent).collect();
        move |meter| {
            let mut move_one = || engine.set_parent(ids[pick()], parents[pick() / GROUP]).unwrap();
            meter.time(CALLS, || (0..CALLS).for_each(|_| move_one()));
            engine.children(parents[0]).count() as u64
        }
    })
}

/// A squad changes teams, which rewires every member.
pub fn move_all(objects: usize) -> Side {
    let build = move || {
        let mut engine = engine();
        (squad(&mut engine, objects), team(&mut engine, 1), engine)
    };
    checked(build, move |((first, squad), second, engine), meter| {
        for (number, team) in [(1, *second), (0, *first)] {
            meter.time(objects, || engine.set_parent(*squad, team).unwrap());
            assert_eq!(members_of(engine, number), objects);
        }
    })
}

/// A nearer provider is attached above every object, and detached.
pub fn provider_for_all(objects: usize) -> Side {
    let build = move || {
        let mut engine = engine();
        (squad(&mut engine, objects).1, engine)
    };
    checked(build, move |(squad, engine), meter| {
        meter.time(objects, || engine.attach(*squad, Team(1)).unwrap());
        assert_eq!(members_of(engine, 1), objects);
        meter.time(objects, || engine.detach::<Team>(*squad).unwrap());
        assert_eq!(members_of(engine, 0), objects);
    })
}

/// The same, when only one of the objects below uses it.
pub fn provider_for_one(objects: usize) -> Side {
    let build = move || {
        let mut engine = engine();
        let (_, squad) = squad(&mut engine, 1);
        (0..objects).for_each(|seed| _ = engine.spawn(squad, plain_object(seed)).unwrap());
        (squad, engine)
    };
    checked(build, |(squad, engine), meter| {
        for _ in 0..10 {
            meter.time(1, || engine.attach(*squad, Team(1)).unwrap());
            assert_eq!(members_of(engine, 1), 1);
            meter.time(1, || engine.detach::<Team>(*squad).unwrap());
        }
    })
}
