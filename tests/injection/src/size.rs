//! Very deep and very wide trees. Recursion would overflow here, and quadratic work would not end.

use di_core::ErrorKind;
use di_core::prelude::*;

use crate::support::*;

const COUNT: usize = 100_000;

fn link() -> GameObject {
    object("link").with(Fighter::default())
}

fn chain() -> GameObject {
    (1..COUNT).fold(link(), |rest, _| link().child(rest))
}

fn count_armed_with(engine: &Engine, weapon: &str) -> usize {
    engine.all::<Fighter>().filter(|it| it.borrow().weapon.borrow().name() == weapon).count()
}

#[test]
fn a_deep_chain_spawns_moves_and_is_destroyed() -> Outcome {
    let (mut engine, red) = engine_with(object("red").with(Sword));
    let blue = engine.spawn(engine.root(), object("blue").with(Bow))?;
    let top = engine.spawn(red, chain())?;
    assert_eq!(count_armed_with(&engine, "sword"), COUNT);
    engine.set_parent(top, blue)?;
    assert_eq!(count_armed_with(&engine, "bow"), COUNT);
    engine.set_active(top, false)?;
    assert_eq!(engine.all::<Fighter>().len(), 0);
    engine.destroy(top)
}

#[test]
fn a_deep_chain_grows_link_by_link_and_drops_with_its_engine() -> Outcome {
    let (mut engine, top) = engine_with(object("top").with(Sword));
    let end = (0..COUNT).try_fold(top, |parent, _| engine.spawn(parent, link()))?;
    assert_eq!(kind(engine.set_parent(top, end)), ErrorKind::InvalidTree);
    let fighter = engine.get::<Fighter>(end)?;
    drop(engine);
    assert!(!fighter.is_alive());
    Ok(())
}

#[test]
fn a_deep_chain_in_the_place_of_a_destroyed_one_has_its_own_providers() -> Outcome {
    let (mut engine, red) = engine_with(object("red").with(Sword));
    let blue = engine.spawn(engine.root(), object("blue").with(Bow))?;
    let old = engine.spawn(red, chain())?;
    engine.destroy(old)?;
    engine.spawn(blue, chain())?;
    assert_eq!(count_armed_with(&engine, "bow"), COUNT);
    Ok(())
}

#[test]
fn a_deep_chain_is_refused_with_a_short_error() {
    let mut engine = engine();
    let error = engine.spawn(engine.root(), chain()).unwrap_err();
    assert!(error.to_string().len() < 10_000);
    assert_eq!(engine.children(engine.root()).len(), 0);
}

#[test]
fn a_deep_chain_that_is_never_spawned_drops() {
    drop((0..COUNT).fold(object("end").with(Noisy("end")), |rest, _| object("link").child(rest)));
    assert_eq!(notes(), "drop end");
}

#[test]
fn a_deep_chain_of_containers_resolves_and_drops() -> Outcome {
    let outermost = Container::new();
    outermost.register(Noisy("outermost"))?;
    let innermost = (0..COUNT).fold(outermost, |parent, _| parent.child());
    innermost.resolve::<Noisy>()?;
    drop(innermost);
    assert_eq!(notes(), "drop outermost");
    Ok(())
}

#[test]
fn many_siblings_are_spawned_and_destroyed_one_by_one() -> Outcome {
    let (mut engine, camp) = engine_with(object("camp").with(Sword));
    let mut ids = (0..COUNT).map(|_| engine.spawn(camp, link())).collect::<Result<Vec<_>, _>>()?;
    assert!(engine.children(camp).eq(ids.iter().copied()));
    assert_eq!(count_armed_with(&engine, "sword"), COUNT);
    fastrand::Rng::with_seed(1).shuffle(&mut ids);
    ids.into_iter().try_for_each(|id| engine.destroy(id))?;
    assert_eq!((engine.children(camp).len(), engine.all::<Fighter>().len()), (0, 0));
    Ok(())
}

#[test]
fn an_object_keeps_any_number_of_values_in_order() -> Outcome {
    let mut engine = engine();
    let numbers = |engine: &Engine, id| -> Vec<usize> {
        engine.get_all::<usize>(id).map(|number| *number.borrow()).collect()
    };
    for count in (0..12).chain((0..12).rev()) {
        let object = (0..count).fold(GameObject::new("bag"), GameObject::with_value);
        let id = engine.spawn(engine.root(), object)?;
        engine.register(id, count)?;
        assert_eq!(numbers(&engine, id), Vec::from_iter(0..=count));
        for first in 1..=count / 2 {
            engine.detach::<usize>(id)?;
            assert_eq!(numbers(&engine, id), Vec::from_iter(first..=count));
        }
        // A change that is refused puts the value back in its place.
        let (before, first) = (numbers(&engine, id), engine.get::<usize>(id)?);
        let borrow = first.borrow();
        assert!(engine.detach::<usize>(id).is_err());
        assert_eq!(numbers(&engine, id), before);
        drop(borrow);
        if count % 2 == 0 {
            engine.destroy(id)?;
        }
    }
    Ok(())
}
