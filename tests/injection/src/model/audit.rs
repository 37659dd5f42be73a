//! Compares all that an engine shows with the model, between two calls.

use std::rc::Rc;

use di_core::ErrorKind;
use di_core::prelude::*;

use super::kinds::{Apple, Food, with_type};
use super::naive::{Placed, ROOT, World};
use super::op::{Key, Target};
use super::order::Order;
use super::probe::{Fields, Handle, Probe, Tag};
use super::stage::{self, with_stage};

/// Returns a handle to each value.
pub fn compare(engine: &Engine, world: &World) -> Vec<(Tag, Rc<dyn Handle>)> {
    let mut expected: Vec<Tag> = world.built().map(|it| it.value.tag).collect();
    expected.sort_unstable();
    assert_eq!(stage::living(), expected, "the values that are not dropped");

    let targets = compare_tree(engine, world);
    let id_of = |key| targets.iter().find(|it| Some(it.0) == key).map(|it| it.1);
    let mut handles = Vec::new();
    for it in world.built() {
        let handle = fetch(engine, it, id_of(it.object));
        let sights = |tags: Vec<Tag>| tags.into_iter().map(Ok).collect();
        let fields: Fields = world.fields(it).into_iter().map(sights).collect();
        assert_eq!((handle.see(), handle.fields()), (Ok(it.value.tag), fields), "{it:?}");
        assert_eq!(handle.object(), id_of(it.object).unwrap_or_default());
        handles.push((it.value.tag, handle));
    }
    compare_listing(engine, world);

    with_stage(|stage| {
        compare_handles(&stage.dice.handles, |tag| world.value(tag).is_some());
        let mut stale = std::mem::replace(&mut stage.dice.targets, targets.clone());
        stale.retain(|old| !targets.contains(old));
        for old in &stale {
            assert!(!engine.exists(old.1) && world.object(old.0).is_none(), "{old:?} is gone");
        }
        stage.dice.targets.extend(stale.last());
    });
    handles
}

pub fn compare_handles(handles: &[(Tag, Rc<dyn Handle>)], is_alive: impl Fn(Tag) -> bool) {
    for &(tag, ref handle) in handles {
        assert_eq!(handle.see(), if is_alive(tag) { Ok(tag) } else { Err(ErrorKind::Gone) });
    }
}

fn compare_tree(engine: &Engine, world: &World) -> Vec<Target> {
    let (mut targets, mut open) = (Vec::new(), vec![Target(ROOT, engine.root())]);
    while let Some(it @ Target(key, id)) = open.pop() {
        let named = |id| Target(engine.name(id).unwrap().parse().unwrap(), id);
        let children: Vec<Target> = engine.children(id).map(named).collect();
        let keys: Vec<Key> = children.iter().map(|child| child.0).collect();
        assert_eq!(keys, world.children(key), "the children of {key}");
        assert!(children.iter().all(|child| engine.parent(child.1) == Some(id)));

        let (inactive, paused) = world
            .lineage(Some(key))
            .fold((false, false), |sum, it| (sum.0 || it.inactive, sum.1 || it.paused));
        assert_eq!((engine.is_active(id), engine.is_paused(id)), (!inactive, paused), "{key}");

        let own =
            world.values.iter().filter(|it| it.object == Some(key) && it.value.name.is_none());
        let found = engine.get_all::<dyn Probe>(id).map(|dep| dep.borrow().tag());
        assert_eq!(Vec::from_iter(found), Vec::from_iter(own.map(|it| it.value.tag)), "on {key}");
        open.extend(children);
        targets.push(it);
    }
    targets
}

fn fetch(engine: &Engine, it: Placed, object: Option<ObjectId>) -> Rc<dyn Handle> {
    match (object, it.value.name) {
        (Some(id), Some(name)) => Rc::new(engine.get_named::<dyn Probe>(id, name).unwrap()),
        (None, Some(name)) => Rc::new(engine.global_named::<Apple>(name).unwrap()),
        (Some(id), None) if !it.is_global() => {
            let mut values = engine.get_all::<dyn Probe>(id);
            Rc::new(values.find(|dep| dep.see() == Ok(it.value.tag)).unwrap())
        }
        (_, None) => with_type!(it.value.kind, T => Rc::new(engine.global::<T>().unwrap())),
    }
}

fn compare_listing(engine: &Engine, world: &World) {
    let mut due = world.values.clone();
    due.retain(|it| {
        it.value.kind.targets().contains(&"dyn Food")
            && world.lineage(it.object).all(|object| !object.inactive)
    });
    let order = Order::new(world);
    for listed in engine.all::<dyn Food>() {
        let index = due.iter().position(|it| listed.see() == Ok(it.value.tag));
        let it = due.remove(index.expect("`all` lists each active value, once"));
        assert_eq!(due.iter().find(|&&other| order.updates_before(other, it)), None, "{it:?}");
    }
    assert_eq!(due, [], "`all` left these out");
}
