//! What a restore changes, and what it leaves alone.

use std::cell::RefCell;

use di_core::prelude::*;
use memento::prelude::*;
use rollback_tests::cast::*;
use rollback_tests::moves;

use crate::Outcome;
use crate::observe::{FullCopy, assert_wired};

thread_local!(static HOOKS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

#[derive(Behavior, Memento, Default)]
struct Witness(u32);

impl Witness {
    fn note(&self, hook: &str) {
        HOOKS.with_borrow_mut(|hooks| hooks.push(format!("{hook} {}", self.0)));
    }
}

impl Lifecycle for Witness {
    fn awake(&mut self, _: &mut Context) {
        self.note("awake");
    }

    fn destroy(&mut self, _: &mut Context) {
        self.note("destroy");
    }

    fn restored(&mut self, _: &mut Context) {
        self.note("restored");
    }
}

#[test]
fn a_borrow_anywhere_in_a_crowd_refuses_the_whole_restore() -> Outcome {
    let (mut engine, count) = (Engine::new()?, if cfg!(miri) { 74 } else { 400 });
    for number in 0..count {
        engine.spawn(engine.root(), GameObject::new("witness").with(Witness(number)))?;
    }
    let (before, crowd) = (engine.snapshot()?, engine.all::<Witness>().collect::<Vec<_>>());
    let holds = |from| crowd.iter().map(|witness| witness.borrow().0).eq(from..from + count);
    crowd.iter().for_each(|witness| witness.borrow_mut().0 += 1);
    for witness in crowd.iter().step_by(if cfg!(miri) { 36 } else { 1 }) {
        let _reading = witness.borrow();
        let refusal = engine.restore(&before).unwrap_err().to_string();
        assert!(refusal.contains("`Witness` is already borrowed") && holds(1), "{refusal}");
    }
    engine.restore(&before)?;
    assert!(holds(0));
    Ok(())
}

#[test]
fn a_setting_and_a_service_do_not_rewind() -> Outcome {
    let mut engine = Engine::new()?;
    let before = engine.snapshot()?;
    engine.global::<Settings>()?.borrow_mut().volume = 7;
    engine.global::<Audio>()?.borrow_mut().sounds = 8;
    engine.global::<Score>()?.borrow_mut().points = 9;

    engine.restore(&before)?;
    assert_eq!(engine.global::<Settings>()?.borrow().volume, 7);
    assert_eq!(engine.global::<Audio>()?.borrow().sounds, 8);
    assert_eq!(engine.global::<Score>()?.borrow().points, 0);
    Ok(())
}

#[test]
fn a_snapshot_lists_what_it_left_out() -> Outcome {
    let mut engine = Engine::new()?;
    engine.spawn(engine.root(), hud())?;
    let left_out = format!("{:?}", engine.snapshot()?.left_out());
    for entry in [r#"Service("Audio")"#, r#"Separate("Settings")"#, r#"Transient("/hud")"#] {
        assert!(left_out.contains(entry), "{left_out}");
    }
    Ok(())
}

#[test]
fn a_transient_object_shifts_no_id_and_no_checksum() -> Outcome {
    let (mut plain, mut with_hud) = (Engine::new()?, Engine::new()?);
    with_hud.spawn(with_hud.root(), hud())?;
    let id = plain.spawn(plain.root(), walker(plain.root()))?;
    assert_eq!(with_hud.spawn(with_hud.root(), walker(plain.root()))?, id);
    assert_eq!(plain.snapshot()?.checksum(), with_hud.snapshot()?.checksum());
    Ok(())
}

#[test]
fn a_transient_object_stays_as_long_as_its_parent() -> Outcome {
    let mut engine = Engine::new()?;
    let before = engine.snapshot()?;
    let parent = engine.spawn(engine.root(), GameObject::new("late"))?;
    let (staying, going) = (engine.spawn(engine.root(), hud())?, engine.spawn(parent, hud())?);
    engine.restore(&before)?;
    assert!(engine.exists(staying) && !engine.exists(going));
    Ok(())
}

#[test]
fn a_value_that_is_no_memento_fails_the_snapshot_by_name() -> Outcome {
    let mut engine = Engine::new()?;
    engine.spawn(engine.root(), GameObject::new("panel").with(Hud::default()))?;
    let message = engine.snapshot().unwrap_err().to_string();
    assert!(message.contains("Hud") && message.contains("/panel"), "{message}");
    Ok(())
}

#[test]
fn a_live_instance_is_kept_and_a_dead_one_is_made_anew() -> Outcome {
    let mut engine = Engine::new()?;
    let marked = || GameObject::new("marked").with(Health { hp: 1.0, is_marked: true });
    let kept = engine.spawn(engine.root(), marked())?;
    let revived = engine.spawn(engine.root(), marked())?;
    let (kept_health, dead_health) = (engine.get::<Health>(kept)?, engine.get::<Health>(revived)?);
    let before = engine.snapshot()?;
    kept_health.borrow_mut().hp = 0.0;
    engine.destroy(revived)?;

    engine.restore(&before)?;
    assert!(kept_health.borrow().is_marked && kept_health.borrow().hp == 1.0);
    assert!(!dead_health.is_alive() && !engine.get::<Health>(revived)?.borrow().is_marked);
    Ok(())
}

#[test]
fn a_revived_value_may_land_among_kept_ones() -> Outcome {
    let (mut engine, mut ids) = (Engine::new()?, Vec::new());
    for number in 0..300 {
        let object = GameObject::new("numbered").with(Health::new(number as f32));
        ids.push(engine.spawn(engine.root(), object)?);
    }
    ids[..150].iter().step_by(2).try_for_each(|&gap| engine.destroy(gap))?;
    let (before, copy) = (engine.snapshot()?, FullCopy::of(&engine));

    // The handles keep the values from going back into their own slots.
    let handles: Vec<_> = engine.all::<Health>().collect();
    handles.iter().for_each(|health| health.borrow_mut().hp = -1.0);
    ids[200..].iter().try_for_each(|&id| engine.destroy(id))?;
    engine.restore(&before)?;
    assert!(FullCopy::of(&engine) == copy);
    Ok(())
}

#[test]
fn only_restored_runs_and_a_revived_instance_counts_as_awake() -> Outcome {
    let mut engine = Engine::new()?;
    let witness = |number| GameObject::new("witness").with(Witness(number));
    let first = engine.spawn(engine.root(), witness(1))?;
    engine.spawn(engine.root(), witness(2))?;
    let before = engine.snapshot()?;
    engine.destroy(first)?;
    engine.spawn(engine.root(), witness(3))?;
    HOOKS.take();

    engine.restore(&before)?;
    engine.update(1.0)?;
    engine.destroy(first)?;
    assert_eq!(HOOKS.take(), ["restored 1", "restored 2", "destroy 1"]);
    Ok(())
}

#[test]
fn restored_may_not_queue() -> Outcome {
    #[derive(Behavior, Memento, Default)]
    struct Meddler;
    impl Lifecycle for Meddler {
        fn restored(&mut self, cx: &mut Context) {
            cx.destroy(cx.object());
        }
    }
    let mut engine = Engine::new()?;
    let id = engine.spawn(engine.root(), GameObject::new("meddler").with(Meddler))?;
    let snapshot = engine.snapshot()?;
    let mut later = Engine::new()?;
    later.restore(&snapshot)?;
    assert_eq!(later.update(1.0).unwrap_err().kind(), di_core::ErrorKind::Queue);
    assert!(later.exists(id));
    Ok(())
}

#[test]
fn a_restore_that_would_starve_a_transient_object_is_refused() -> Outcome {
    let mut engine = Engine::new()?;
    let before = engine.snapshot()?;
    engine.register(engine.root(), Team { color: 1 })?;
    engine.spawn(engine.root(), GameObject::new("flag").with(Banner::default()).transient())?;
    engine.global::<Score>()?.borrow_mut().points = 5;

    let message = engine.restore(&before).unwrap_err().to_string();
    assert!(message.contains("Banner.team"), "{message}");
    assert_eq!(engine.get::<Team>(engine.root())?.borrow().color, 1);
    assert_eq!(engine.global::<Score>()?.borrow().points, 5);
    Ok(())
}

#[test]
fn a_checkpoint_is_the_same_at_each_return() -> Outcome {
    let mut engine = Engine::builder().with_named("luck", Bonus(1)).build()?;
    let mut seeds = 0..;
    let mut play = |engine: &mut Engine, count: usize| {
        seeds.by_ref().take(count).for_each(|seed| _ = moves::play(engine, seed));
    };
    play(&mut engine, 400);
    let (checkpoint, expected) = (engine.snapshot()?, FullCopy::of(&engine));
    for round in 0..30 {
        play(&mut engine, 40);
        assert_ne!(FullCopy::of(&engine), expected);
        if round % 4 == 0 {
            engine.snapshot()?;
        }
        engine.restore(&checkpoint)?;
        assert_eq!(FullCopy::of(&engine), expected);
        assert_wired(&engine);
    }
    assert_eq!(engine.snapshot()?.checksum(), checkpoint.checksum());
    Ok(())
}
