//! Spawning copies of a subtree.

use std::collections::{BTreeMap, HashSet};

use di_core::prelude::*;
use memento::prelude::*;
use memento::{Format, MemoryStorage};
use rollback_tests::cast::*;

use crate::Outcome;
use crate::observe::{FullCopy, assert_wired};

/// Holds ids in every kind of place.
#[derive(Behavior, Memento, Default)]
struct Switch {
    door: ObjectId,
    chain: Vec<Option<(u8, ObjectId)>>,
    delays: BTreeMap<ObjectId, u32>,
    not_an_id: u64,
}

/// A room whose switch points at the room, at a door in it, and at each of `others`.
fn room(engine: &mut Engine, others: &[ObjectId]) -> Outcome<ObjectId> {
    let room = engine.spawn(engine.root(), GameObject::new("room"))?;
    let door = engine.spawn(room, GameObject::new("door").with(Health::new(3.0)))?;
    let delays = [door].iter().chain(others).copied().zip(0..).collect();
    engine
        .attach(room, Switch { door, chain: vec![None, Some((1, room))], delays, not_an_id: 2 })?;
    Ok(room)
}

fn assert_points_at_itself(engine: &Engine, room: ObjectId) -> Outcome {
    let door = engine.children(room).next().ok_or("no door")?;
    let switch = engine.get::<Switch>(room)?;
    let switch = switch.borrow();
    assert_eq!((switch.door, switch.delays[&door], switch.not_an_id), (door, 0, 2));
    assert_eq!(switch.chain, [None, Some((1, room))]);
    assert_eq!(engine.get::<Health>(door)?.borrow().hp, 3.0);
    Ok(())
}

#[test]
fn ids_inside_follow_each_copy() -> Outcome {
    let mut engine = Engine::new()?;
    let original = room(&mut engine, &[])?;
    let prefab = engine.snapshot_subtree(original)?;
    let rooms = [original, engine.spawn(engine.root(), &prefab)?, engine.spawn(original, &prefab)?];
    assert_eq!(HashSet::from(rooms).len(), 3);
    rooms.into_iter().try_for_each(|room| assert_points_at_itself(&engine, room))
}

#[test]
fn ids_outside_name_nothing_and_stay_distinct() -> Outcome {
    let mut engine = Engine::new()?;
    let neighbor = engine.spawn(engine.root(), GameObject::new("neighbor"))?;
    let others = [engine.root(), neighbor, engine.spawn(neighbor, hud())?, ObjectId::default()];
    let mut copy = room(&mut engine, &others)?;
    for generation in 1..4 {
        engine.get::<Switch>(copy)?.borrow_mut().delays.insert(neighbor, 9);
        copy = engine.spawn(engine.root(), &engine.snapshot_subtree(copy)?)?;
        let delays = engine.get::<Switch>(copy)?.borrow().delays.clone();
        assert!(delays.len() == 4 + generation && delays.contains_key(&ObjectId::default()));
        assert_eq!(delays.keys().filter(|&&id| engine.exists(id)).count(), 1);
    }
    let snapshot = engine.snapshot()?;
    assert_eq!(
        Snapshot::<Engine>::from_json(&snapshot.to_json()?)?.checksum(),
        snapshot.checksum()
    );
    Ok(())
}

#[test]
fn a_level_file_spawns_in_another_engine() -> Outcome {
    let mut editor = Engine::new()?;
    let original = room(&mut editor, &[])?;
    for format in [Format::Json, Format::Binary, Format::Compressed] {
        let levels = Saves::new(MemoryStorage::new()).with_format(format);
        levels.write("room", &editor.snapshot_subtree(original)?)?;

        let mut game = Engine::new()?;
        let stranger = game.spawn(game.root(), walker(game.root()))?;
        let prefab: Prefab = levels.read("room")?;
        let copy = game.spawn(stranger, &prefab)?;
        assert_points_at_itself(&game, copy)?;
        assert!(levels.load("room", &mut game).is_err(), "a prefab is not a whole save");
    }
    Ok(())
}

#[test]
fn a_copy_wakes_and_is_wired_at_its_new_place() -> Outcome {
    let mut engine = Engine::new()?;
    let original = walker(engine.root()).with_named("luck", Bonus(2)).child(hud());
    let original = engine.spawn(engine.root(), original)?;
    engine.get::<Health>(original)?.borrow_mut().is_marked = true;
    engine.set_active(original, false)?;
    let team = engine.spawn(engine.root(), GameObject::new("red").with_value(Team { color: 5 }))?;

    let copy = engine.spawn(team, &engine.snapshot_subtree(original)?)?;
    assert_wired(&engine);
    assert_eq!(engine.global::<Score>()?.borrow().points, 2);
    assert_eq!(engine.get::<Walker>(copy)?.borrow().luck[0].borrow().0, 2);
    assert!(!engine.get::<Health>(copy)?.borrow().is_marked && !engine.is_active(copy));
    assert_eq!(engine.children(copy).count(), 0);
    Ok(())
}

#[test]
fn a_hook_spawns_a_prefab() -> Outcome {
    #[derive(Behavior, Default)]
    struct Builder {
        built: Vec<ObjectId>,
        #[inject_global]
        prefab: Dep<Prefab>,
    }
    impl Lifecycle for Builder {
        fn update(&mut self, cx: &mut Context) {
            let prefab = self.prefab.borrow();
            self.built.extend([cx.spawn(cx.root(), &*prefab), cx.spawn(cx.object(), &*prefab)]);
        }
    }
    let mut engine = Engine::new()?;
    let original = room(&mut engine, &[])?;
    engine.register_global(engine.snapshot_subtree(original)?)?;
    let builder =
        engine.spawn(engine.root(), GameObject::new("builder").with(Builder::default()))?;
    engine.update(1.0)?;

    let built = engine.get::<Builder>(builder)?.borrow().built.clone();
    assert_eq!(built.len(), 2);
    built.into_iter().try_for_each(|room| assert_points_at_itself(&engine, room))
}

#[test]
fn a_prefab_can_be_added_to_nested_and_swapped_in() -> Outcome {
    let mut engine = Engine::new()?;
    let original = room(&mut engine, &[])?;
    let prefab = engine.snapshot_subtree(original)?;
    let furnished = GameObject::from(&prefab).with(Health::new(8.0)).child(GameObject::new("bed"));
    let house = GameObject::new("house").child(furnished).child(GameObject::from(&prefab));
    let house = engine.spawn(engine.root(), house)?;

    let rooms: Vec<_> = engine.children(house).collect();
    assert!(rooms.len() == 2 && engine.find("house/room/bed").is_some());
    assert_eq!(engine.get::<Health>(rooms[0])?.borrow().hp, 8.0);
    rooms.into_iter().try_for_each(|room| assert_points_at_itself(&engine, room))?;
    let swapped = engine.replace_object(house, &prefab)?;
    assert_points_at_itself(&engine, swapped)
}

#[test]
fn a_copy_that_cannot_be_wired_leaves_the_engine_as_it_was() -> Outcome {
    let mut engine = Engine::new()?;
    let team = engine.spawn(engine.root(), GameObject::new("red").with_value(Team { color: 5 }))?;
    let banner = engine.spawn(team, walker(team).with(Banner::default()))?;
    let boss = engine.spawn(team, GameObject::new("boss").with(Boss::default()))?;
    let before = (FullCopy::of(&engine), engine.snapshot()?.checksum());

    for (top, kind) in
        [(banner, di_core::ErrorKind::Missing), (boss, di_core::ErrorKind::Duplicate)]
    {
        let error = engine.spawn(engine.root(), &engine.snapshot_subtree(top)?).unwrap_err();
        assert_eq!(error.kind(), kind);
        assert_eq!((FullCopy::of(&engine), engine.snapshot()?.checksum()), before);
    }
    Ok(())
}
