//! Restoring a part of the tree.

use di_core::prelude::*;
use memento::prelude::*;
use rollback_tests::cast::*;

use crate::Outcome;
use crate::observe::{FullCopy, objects_from};

/// An engine with a team, which has a level with a banner and a walker.
fn level() -> Outcome<(Engine, ObjectId)> {
    let mut engine = Engine::new()?;
    let team =
        engine.spawn(engine.root(), GameObject::new("team").with_value(Team { color: 1 }))?;
    let level = GameObject::new("level").with(Banner::default()).child(walker(team));
    let level = engine.spawn(team, level)?;
    Ok((engine, level))
}

#[test]
fn only_the_subtree_goes_back() -> Outcome {
    let (mut engine, level) = level()?;
    let (snapshot, copy) = (engine.snapshot_subtree(level)?, objects_from(&engine, level));
    engine.destroy(engine.find("team/level/walker").unwrap())?;
    let inside = engine.spawn(level, GameObject::new("inside"))?;
    let outside = engine.spawn(engine.root(), GameObject::new("outside"))?;

    engine.restore_subtree(&snapshot)?;
    assert_eq!(objects_from(&engine, level), copy);
    assert!(engine.exists(outside) && !engine.exists(inside));
    assert_eq!(engine.global::<Score>()?.borrow().points, 101);
    assert!(engine.spawn(level, GameObject::new("next"))? > outside);
    Ok(())
}

#[test]
fn a_destroyed_subtree_comes_back_under_its_parent() -> Outcome {
    let (mut engine, level) = level()?;
    let (snapshot, copy) = (engine.snapshot_subtree(level)?, objects_from(&engine, level));
    engine.destroy(level)?;
    engine.restore_subtree(&snapshot)?;
    assert_eq!(objects_from(&engine, level), copy);
    Ok(())
}

#[test]
fn a_subtree_whose_parent_is_gone_is_refused() -> Outcome {
    let (mut engine, level) = level()?;
    let snapshot = engine.snapshot_subtree(level)?;
    engine.destroy(engine.parent(level).unwrap())?;
    let before = FullCopy::of(&engine);
    assert!(engine.restore_subtree(&snapshot).is_err() && engine.snapshot_subtree(level).is_err());
    assert_eq!(FullCopy::of(&engine), before);
    Ok(())
}

#[test]
fn a_subtree_from_elsewhere_never_overwrites_a_stranger_of_the_same_id() -> Outcome {
    let ((other, level_there), (mut engine, level)) = (level()?, level()?);
    let from_file = Prefab::from_json(&engine.snapshot_subtree(level)?.to_json()?)?;
    let extra = engine.spawn(level, GameObject::new("extra"))?;
    for subtree in [other.snapshot_subtree(level_there)?, from_file] {
        assert!(engine.restore_subtree(&subtree).unwrap_err().to_string().contains("spawn"));
        assert!(engine.exists(extra));
    }
    Ok(())
}

#[test]
fn an_editors_undo_leaves_the_score_alone() -> Outcome {
    let (mut engine, level) = level()?;
    let mut history = History::of_subtree(level);
    history.record(&engine)?;
    let crate_ = engine.spawn(level, GameObject::new("crate"))?;
    engine.global::<Score>()?.borrow_mut().points = 50;

    assert!(history.undo(&mut engine)? && !engine.exists(crate_));
    assert_eq!(engine.global::<Score>()?.borrow().points, 50);
    assert!(history.redo(&mut engine)? && engine.exists(crate_));
    Ok(())
}

#[test]
fn an_undo_that_would_miss_a_dependency_leaves_the_engine_and_the_history() -> Outcome {
    let (mut engine, level) = level()?;
    let mut history = History::of_subtree(level);
    history.record(&engine)?;
    engine.detach::<Banner>(level)?;
    engine.detach::<Team>(engine.parent(level).unwrap())?;
    let before = FullCopy::of(&engine);

    let message = history.undo(&mut engine).unwrap_err().to_string();
    assert!(message.contains("Banner.team") && message.contains(file!()), "{message}");
    assert_eq!(FullCopy::of(&engine), before);
    assert!(history.can_undo() && !history.can_redo());
    Ok(())
}
