//! Objects, their ids and their switches.

use di_core::ErrorKind;

use crate::support::*;

#[test]
fn find_follows_a_path_past_namesakes() -> Outcome {
    let (mut engine, _) = engine_with(object("room"));
    let room = engine.spawn(engine.root(), object("room"))?;
    let chest = engine.spawn(room, object("coffre au trésor caché"))?;
    assert_eq!(engine.find("room/coffre au trésor caché"), Some(chest));
    assert_eq!(engine.find("/room/coffre au trésor caché"), Some(chest));
    assert_eq!(engine.find("room/key"), None);
    assert_eq!((engine.parent(chest), engine.parent(engine.root())), (Some(room), None));
    Ok(())
}

#[test]
fn a_stale_id_names_nothing_and_may_be_destroyed_again() -> Outcome {
    let (mut engine, old) = engine_with(object("old").with(Health(1)));
    engine.destroy(old)?;
    let new = engine.spawn(engine.root(), object("new").with(Health(2)))?;
    engine.destroy(old)?;
    assert!(engine.exists(new) && !engine.exists(old) && !engine.is_active(old));
    assert_eq!(kind(engine.get::<Health>(old)), ErrorKind::NoSuchObject);
    assert_eq!(kind(engine.attach(old, Sword)), ErrorKind::NoSuchObject);
    assert_eq!(kind(engine.spawn(old, object("child"))), ErrorKind::NoSuchObject);
    assert!(!engine.exists(Default::default()));
    Ok(())
}

#[test]
fn the_tree_stays_a_tree() -> Outcome {
    let (mut engine, parent) = engine_with(object("parent"));
    let child = engine.spawn(parent, object("child"))?;
    assert_eq!(kind(engine.set_parent(parent, child)), ErrorKind::InvalidTree);
    assert_eq!(kind(engine.set_parent(parent, parent)), ErrorKind::InvalidTree);
    assert_eq!(kind(engine.destroy(engine.root())), ErrorKind::InvalidTree);
    Ok(())
}

#[test]
fn transient_objects_shift_no_saved_id_and_adopt_no_saved_object() -> Outcome {
    let (_, alone) = engine_with(object("goblin"));
    let (mut engine, hud) = engine_with(object("hud").transient());
    engine.spawn(hud, object("label"))?;
    assert_eq!(engine.spawn(engine.root(), object("goblin"))?, alone);
    assert_eq!(kind(engine.set_parent(alone, hud)), ErrorKind::InvalidTree);
    Ok(())
}

#[test]
fn a_pause_passes_down_and_stops_only_updates() -> Outcome {
    let (mut engine, level) = engine_with(object("level").child(object("bat").with(Noisy("bat"))));
    engine.set_paused(level, true)?;
    engine.update(0.0)?;
    assert_eq!((notes().as_str(), engine.all::<Noisy>().len()), ("awake bat", 1));
    engine.set_paused(level, false)?;
    engine.update(0.0)?;
    assert_eq!(notes(), "update bat");
    Ok(())
}

#[test]
fn an_inactive_object_is_hidden_until_it_moves_out() -> Outcome {
    let (mut engine, pool) = engine_with(object("pool").inactive());
    let bat = engine.spawn(pool, object("bat").with(Noisy("bat")))?;
    engine.update(0.0)?;
    assert_eq!((notes().as_str(), engine.all::<Noisy>().len()), ("awake bat", 0));
    engine.set_parent(bat, engine.root())?;
    engine.update(0.0)?;
    assert_eq!((notes().as_str(), engine.all::<Noisy>().len()), ("update bat", 1));
    Ok(())
}

#[test]
fn an_inactive_object_still_provides() -> Outcome {
    let (mut engine, camp) = engine_with(object("camp").with(Sword));
    engine.set_active(camp, false)?;
    engine.spawn(camp, object("knight").with(Fighter::default())).map(drop)
}
