//! Siblings with the same types are spawned and destroyed together, and that must not show.

use std::any::Any;

use di_core::ErrorKind;
use di_core::prelude::*;
use fastrand::Rng;

use crate::support::{
    Fighter, Health, Noisy, Outcome, Poison, Score, Sword, Weapon, engine, engine_with, kind, note,
    notes, object, panic_message,
};

#[derive(Behavior)]
struct Badge(u32);

/// Reports what its fields have found.
#[derive(Behavior, Default)]
struct Scout {
    number: u32,
    #[inject]
    health: Option<Dep<Health>>,
    #[inject(parent)]
    leader: Option<Dep<Badge>>,
    #[inject_global]
    score: Dep<Score>,
}

impl Lifecycle for Scout {
    fn update(&mut self, cx: &mut Context) {
        let health = self.health.as_ref().map(|health| health.borrow().0);
        let leader = self.leader.as_ref().map(|badge| badge.borrow().0);
        note(format!(
            "{} {} {health:?} {leader:?} {}",
            cx.object(),
            self.number,
            self.score.is_alive()
        ));
    }
}

/// Has the kinds of field that only a full search fills.
#[derive(Behavior, Default)]
struct Spy {
    #[inject(recursive)]
    badges: Vec<Dep<Badge>>,
    #[inject(recursive)]
    weapon: Option<Dep<dyn Weapon>>,
}

impl Lifecycle for Spy {
    fn update(&mut self, _: &mut Context) {
        note(format!("{:?} {:?}", self.badges, self.weapon));
    }
}

impl Drop for Scout {
    fn drop(&mut self) {
        note(format!("drop {}", self.number));
    }
}

/// An object, which is built anew for each engine.
struct Plan {
    number: u32,
    shape: u8,
    marks: u8,
    children: Vec<Plan>,
}

impl Plan {
    /// Mostly stretches of like siblings, some of them longer than a page.
    fn random(rng: &mut Rng, next: &mut u32, (shape, marks): (u8, u8), depth: u8) -> Self {
        let (number, mut children) = (std::mem::replace(next, *next + 2), Vec::new());
        for _ in 0..if depth == 0 { 0 } else { rng.u8(..4) } {
            let (looks, most) =
                ((rng.u8(..11), rng.u8(..12)), if rng.u8(..8) == 0 { 90 } else { 9 });
            for _ in 0..rng.u8(1..most) {
                let depth = if rng.u8(..16) == 0 { depth - 1 } else { 0 };
                children.push(Self::random(rng, next, looks, depth));
            }
        }
        Self { number, shape, marks, children }
    }

    fn alone(&self) -> GameObject {
        let (number, second) = (self.number, self.number + 1);
        let scout = |number| {
            let mut scout = Scout::default();
            scout.number = number;
            scout
        };
        let object = object(&"x".repeat(number as usize % 20));
        let object = match self.shape {
            0 => object,
            1 => object.with(scout(number)).with(Health(number)),
            2 => object.with(Health(number)).with(scout(number)),
            3 => object.with(Badge(number)).with(scout(number)),
            // Two that are equally large, and have the same first type.
            4 => object.with(Badge(number)).with(Health(number)).with(scout(number)),
            5 => object.with(Badge(number)).with_value(number).with(scout(number)),
            6 => object.with(scout(number)).with(scout(second)).with(Health(number)),
            7 => {
                object.with_named("spare", Health(second)).with(Health(number)).with(scout(number))
            }
            8 => object.with(Spy::default()).with(Badge(number)).with(Sword),
            9 => object.with(Badge(number)).with(Spy::default()),
            _ => {
                let object = object.with(Noisy("noise")).with_value(()).with(Badge(number));
                object.with(scout(number)).with(Health(number))
            }
        };
        match self.marks {
            0 => object.paused(),
            1 => object.inactive(),
            2 => object.transient(),
            _ => object,
        }
    }

    fn whole(&self) -> GameObject {
        self.alone().children(self.children.iter().map(Self::whole))
    }

    fn spawn_singly(&self, engine: &mut Engine, parent: ObjectId) -> ObjectId {
        let id = engine.spawn(parent, self.alone()).unwrap();
        self.children.iter().for_each(|child| _ = child.spawn_singly(engine, id));
        id
    }
}

fn owners<T: Any>(engine: &Engine) -> Vec<ObjectId> {
    engine.all::<T>().map(|value| value.object()).collect()
}

/// Lists the objects in `ids`, and returns all that can be seen of them.
fn survey(engine: &mut Engine, ids: &mut Vec<ObjectId>) -> Vec<String> {
    let (mut lines, mut pending) = (Vec::new(), vec![engine.root()]);
    while let Some(id) = pending.pop() {
        let place =
            (engine.name(id), engine.parent(id), engine.is_active(id), engine.is_paused(id));
        let spare = engine.get_named::<Health>(id, "spare").ok().map(|health| health.borrow().0);
        let scouts: Vec<_> =
            engine.get_all::<Scout>(id).map(|scout| scout.borrow().number).collect();
        lines.push(format!("{id} {place:?} {spare:?} {scouts:?}"));
        ids.extend(engine.children(id));
        pending.extend(engine.children(id));
    }
    let lists = [owners::<Health>(engine), owners::<Badge>(engine), owners::<()>(engine)];
    engine.update(1.0).unwrap();
    lines.extend([format!("{lists:?}"), notes()]);
    lines
}

#[test]
fn a_tree_is_the_same_whether_it_is_spawned_whole_or_one_by_one() {
    for seed in 0..if cfg!(miri) { 1 } else { 40 } {
        let (mut rng, mut next, mut kept) = (Rng::with_seed(seed), 0, Vec::new());
        let (mut together, mut singly) = (engine(), engine());
        for _ in 0..6 {
            let (plan, root) = (Plan::random(&mut rng, &mut next, (3, 9), 2), together.root());
            let whole = (together.spawn(root, plan.whole()).unwrap(), notes());
            assert_eq!(whole, (plan.spawn_singly(&mut singly, root), notes()), "seed {seed}");

            let mut ids = Vec::new();
            let seen = survey(&mut together, &mut ids);
            assert_eq!(seen, survey(&mut singly, &mut Vec::new()), "seed {seed}");

            // Handles to only one of them, so that their slots come to differ.
            kept.retain(|_| rng.bool());
            let some = ids.iter().filter(|_| rng.u8(..5) == 0);
            kept.extend(some.filter_map(|&id| together.get::<Health>(id).ok()));
            let (odds, top) = (rng.u8(..60), rng.bool().then_some(whole.0));
            for id in ids.into_iter().filter(|_| rng.u8(..100) < odds).chain(top) {
                let one = (together.destroy(id).unwrap(), notes());
                assert_eq!(one, (singly.destroy(id).unwrap(), notes()), "seed {seed}");
            }
            let has_owner = |health: &Dep<Health>| together.exists(health.object());
            assert!(kept.iter().all(|health| health.is_alive() == has_owner(health)));
        }
        drop((together, singly));
        notes();
    }
}

const NAMES: [&str; 3] = ["a", "b", "c"];

fn pack(dress: impl Fn(GameObject) -> GameObject) -> GameObject {
    object("pack").children(NAMES.map(|name| dress(object(name).with(Noisy(name)))))
}

#[track_caller]
fn assert_refused_and_dropped_once(pack: GameObject, expected: ErrorKind, drops: usize) {
    let mut engine = engine();
    assert_eq!(kind(engine.spawn(engine.root(), pack)), expected);
    let dropped = notes();
    for name in NAMES {
        assert_eq!(dropped.matches(&format!("drop {name}")).count(), drops, "{dropped}");
    }
    assert_eq!((engine.children(engine.root()).count(), engine.all::<Noisy>().count()), (0, 0));
}

#[singleton(manual)]
struct Chief;

#[derive(Behavior)]
struct Unlisted<T: 'static>(T);

impl<T> Lifecycle for Unlisted<T> {}

#[test]
fn siblings_that_are_refused_halfway_drop_each_value_once() {
    assert_refused_and_dropped_once(
        pack(|wolf| wolf.with(Poison::default())),
        ErrorKind::Missing,
        1,
    );
    let spares = |wolf: GameObject| wolf.with_value(NAMES.map(Noisy));
    assert_refused_and_dropped_once(pack(|wolf| spares(wolf.with(Chief))), ErrorKind::Duplicate, 4);
    let unlisted = pack(|wolf| spares(wolf.with_value(Unlisted(String::from("x")))));
    assert_refused_and_dropped_once(unlisted, ErrorKind::Unregistered, 4);
}

#[test]
fn each_sibling_that_lacks_a_provider_is_named() {
    let mut engine = engine();
    let error = engine.spawn(engine.root(), pack(|wolf| wolf.with(Poison::default()))).unwrap_err();
    let problems: Vec<String> = error.problems().map(ToString::to_string).collect();
    assert_eq!(problems.len(), NAMES.len());
    for (problem, name) in problems.iter().zip(NAMES) {
        assert!(problem.contains(&format!("/pack/{name}")), "{problem}");
    }
}

#[test]
fn a_borrow_of_any_sibling_keeps_them_all() -> Outcome {
    let wolves = (0..150).map(|hp| object("wolf").with(Health(hp)).with(Poison::default()));
    let (mut engine, id) = engine_with(object("pack").children(wolves));
    for health in engine.all::<Health>() {
        let _borrow = health.borrow();
        assert_eq!(kind(engine.destroy(id)), ErrorKind::Borrowed);
    }
    assert!(engine.all::<Poison>().map(|poison| poison.borrow().health.borrow().0).eq(0..150));
    engine.destroy(id)?;
    assert_eq!(engine.all::<Health>().count(), 0);
    Ok(())
}

/// Notes its drop.
struct Tag<const KIND: char>(u32);

impl<const KIND: char> Drop for Tag<KIND> {
    fn drop(&mut self) {
        note(format!("{KIND}{}", self.0));
    }
}

#[test]
fn siblings_are_dropped_object_by_object_wherever_their_pages_end() -> Outcome {
    for has_second in [false, true] {
        let wolf = |number| {
            let wolf = object("wolf").with_value(Tag::<'a'>(number)).with(Health(number));
            if has_second { wolf.with_value(Tag::<'b'>(number)) } else { wolf }
        };
        // This one shifts the slots of one type against those of the others.
        let (mut engine, _) = engine_with(object("stray").with(Health(0)));
        let pack = engine.spawn(engine.root(), object("pack").children((0..200).map(wolf)))?;
        engine.destroy(pack)?;
        let drops = |n| if has_second { format!("b{n}, a{n}") } else { format!("a{n}") };
        assert_eq!(notes(), (0..200).rev().map(drops).collect::<Vec<_>>().join(", "));
    }
    Ok(())
}

#[test]
fn a_sibling_that_is_borrowed_when_its_engine_goes_is_dropped_once_afterwards() {
    let wolves = (0..3).map(|number| object("wolf").with_value(Tag::<'a'>(number)));
    let (engine, _) = engine_with(object("pack").children(wolves));
    let middle = engine.all::<Tag<'a'>>().nth(1).unwrap();
    let borrows = (middle.borrow(), middle.borrow());
    drop(engine);
    assert_eq!(notes(), "a2, a0");
    drop(borrows);
    assert_eq!((notes().as_str(), middle.is_alive()), ("a1", false));
}

/// Looks at another while it is dropped.
#[cfg(debug_assertions)]
#[derive(Default)]
struct Mourner(Dep<Mourner>);

#[cfg(debug_assertions)]
impl Drop for Mourner {
    fn drop(&mut self) {
        _ = self.0.try_borrow();
    }
}

#[test]
#[cfg(debug_assertions)]
fn a_drop_that_borrows_a_sibling_does_not_change_where_that_was_removed() {
    let (mut engine, id) = engine_with(pack(|wolf| wolf.with_value(Mourner::default())));
    let wolves: Vec<_> = engine.all::<Mourner>().collect();
    wolves[1].borrow_mut().0 = wolves[0].clone();
    let (line, ()) = (line!(), engine.destroy(id).unwrap());
    let error = wolves[0].try_borrow().map(drop).unwrap_err().to_string();
    assert!(error.contains(&format!("removed at {}:{line}", file!())), "{error}");
}

struct Bomb;

impl Drop for Bomb {
    fn drop(&mut self) {
        panic!("boom");
    }
}

#[test]
fn drops_that_panic_stop_none_of_the_others() {
    let (mut engine, id) = engine_with(pack(|wolf| wolf.with_value(Bomb).with(Health(1))));
    let healths: Vec<_> = engine.all::<Health>().collect();
    notes();
    assert_eq!(panic_message(|| engine.destroy(id)), "boom");
    assert_eq!(notes(), "destroy c, destroy b, destroy a, drop c, drop b, drop a");
    assert!(!engine.exists(id) && !healths.iter().any(Dep::is_alive));
}

/// Notes whether a [`Chief`] can be found while it is dropped.
struct Witness;

impl Drop for Witness {
    fn drop(&mut self) {
        note(format!("chief {}", Chief::instance().is_ok()));
    }
}

#[test]
fn what_a_refused_spawn_has_not_reached_is_dropped_in_the_world_as_it_was() {
    let rival = object("rival").with(Chief).with_value(Witness);
    let late = || object("late").with_value(Bomb).with_value(Witness);
    let squad = object("squad").child(rival).child(late()).child(late());
    let mut engine = engine();
    let camp = object("camp").with(Chief).child(squad).child(late());
    assert_eq!(panic_message(|| engine.spawn(engine.root(), camp)), "boom");
    assert_eq!(notes(), ["chief false"; 4].join(", "));
}

#[test]
fn a_drop_that_panics_in_an_object_that_was_never_spawned_stops_no_other() {
    assert_eq!(panic_message(|| drop(object("dud").with_value(Bomb).with(Noisy("a")))), "boom");
    assert_eq!(notes(), "drop a");
}

#[test]
fn the_problems_of_siblings_are_listed_object_by_object() {
    let mut engine = engine();
    let wolves = pack(|wolf| wolf.with(Poison::default()).with(Fighter::default()));
    let error = engine.spawn(engine.root(), wolves).unwrap_err();
    let fields: Vec<_> = error.problems().filter_map(|problem| problem.field()).collect();
    assert_eq!(fields, [["Poison.health", "Fighter.weapon"]; 3].concat());
}
