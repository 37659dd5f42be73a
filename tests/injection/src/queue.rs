//! What hooks ask for, and when it happens.

use std::error::Error as _;
use std::fmt;

use di_core::ErrorKind;
use di_core::prelude::*;

use crate::support::*;

#[test]
fn a_change_waits_for_all_hooks_and_a_newcomer_updates_next_frame() -> Outcome {
    let spawner = on_update(|cx| _ = cx.spawn(cx.object(), object("egg").with(Noisy("egg"))));
    let witness = on_update(|cx| note(format!("egg: {:?}", cx.find("hen/egg"))));
    let (mut engine, _) = engine_with(object("hen").with(spawner).with(witness));
    engine.update(0.0)?;
    assert_eq!(notes(), "egg: None, awake egg");
    engine.update(0.0)?;
    assert_eq!(notes(), "update egg");
    Ok(())
}

#[test]
fn the_id_of_a_queued_spawn_serves_later_changes() -> Outcome {
    let (engine, _) = engine_with(object("cave").with(on_awake(|cx| {
        let goblin = cx.spawn(cx.object(), object("goblin"));
        cx.attach(goblin, Health(3));
        cx.attach(goblin, Poison::default());
    })));
    let poison = engine.get::<Poison>(engine.find("cave/goblin").unwrap())?;
    assert_eq!(poison.borrow().health.borrow().0, 3);
    Ok(())
}

#[test]
fn two_bullets_destroy_one_enemy_once() -> Outcome {
    let (mut engine, enemy) = engine_with(object("enemy").with(Noisy("enemy")));
    let bullet = || object("bullet").with(on_update(move |cx| cx.destroy(enemy)));
    engine.spawn(engine.root(), object("volley").child(bullet()).child(bullet()))?;
    engine.update(0.0)?;
    assert_eq!(notes(), "awake enemy, update enemy, destroy enemy, drop enemy");
    Ok(())
}

#[test]
fn a_refused_change_is_reported_and_the_rest_apply() -> Outcome {
    let (mut engine, id) = engine_with(object("goblin").with(on_update(|cx| {
        cx.attach(cx.object(), Poison::default());
        cx.attach(cx.object(), Sword);
        cx.set_parent(cx.object(), cx.object());
    })));
    let error = engine.update(0.0).unwrap_err();
    let kinds: Vec<ErrorKind> = error.problems().map(di_core::Error::kind).collect();
    assert_eq!(kinds, [ErrorKind::Missing, ErrorKind::InvalidTree]);
    assert!(engine.get::<Sword>(id).is_ok());
    engine.update(0.0)
}

#[test]
fn a_refusal_outside_a_frame_waits_for_take_errors_or_the_next_update() -> Outcome {
    let blunder = || on_awake(|cx| cx.detach::<Health>(cx.object()));
    let (mut engine, id) = engine_with(object("goblin").with(blunder()));
    assert_eq!(engine.take_errors().len(), 1);
    engine.update(0.0)?;
    engine.attach(id, blunder())?;
    assert_eq!(kind(engine.update(0.0)), ErrorKind::Missing);
    assert!(engine.take_errors().is_empty());
    Ok(())
}

#[derive(Behavior)]
struct Duelist {
    hp: u32,
    foe: Option<Dep<Duelist>>,
}

impl Lifecycle for Duelist {
    fn update(&mut self, cx: &mut Context) {
        let (Some(foe), attacker) = (self.foe.take(), cx.object()) else { return };
        cx.later(&foe, move |foe, cx| {
            foe.hp -= 2;
            cx.later(&cx.get::<Duelist>(attacker).unwrap(), |attacker, _| attacker.hp -= 1);
        });
    }
}

#[test]
fn a_hit_triggers_a_counter_hit_with_later() -> Outcome {
    let (mut engine, id) = engine_with(object("victim").with(Duelist { hp: 10, foe: None }));
    let attacker = Duelist { hp: 10, foe: Some(engine.get(id)?) };
    engine.spawn(engine.root(), object("attacker").with(attacker))?;
    engine.update(0.0)?;
    assert_eq!(Vec::from_iter(engine.all::<Duelist>().map(|it| it.borrow().hp)), [8, 9]);
    Ok(())
}

#[test]
fn later_skips_a_value_that_is_gone_and_reports_an_unfilled_handle() {
    let (mut engine, _) = engine_with(object("goblin").with(Health(1)).with(on_update(|cx| {
        let health = cx.get::<Health>(cx.object()).unwrap();
        cx.destroy(health.object());
        cx.later(&health, |_, _| note("gone"));
        cx.later(&Dep::<Health>::default(), |_, _| note("unfilled"));
    })));
    let error = engine.update(0.0).unwrap_err();
    assert_eq!((error.kind(), error.problems().count()), (ErrorKind::Unfilled, 1));
    assert_eq!(notes(), "");
}

#[test]
fn deferred_closures_run_last_and_in_order() -> Outcome {
    let (mut engine, _) = engine_with(object("a").with(on_update(|cx| {
        for name in ["first", "second"] {
            cx.defer(move |engine| {
                engine.attach(engine.root(), Noisy(name))?;
                note("done");
                Ok(())
            });
        }
        cx.attach(cx.object(), on_awake(|cx| cx.attach(cx.object(), Noisy("follow-up"))));
    })));
    engine.update(0.0)?;
    assert_eq!(notes(), "awake follow-up, awake first, done, awake second, done");
    Ok(())
}

#[test]
fn a_deferred_closures_error_is_the_source_of_the_frames() {
    let script = on_update(|cx| cx.defer(|_| Err(fmt::Error.into())));
    let error = engine_with(object("a").with(script)).0.update(0.0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Deferred);
    assert!(error.source().unwrap().is::<fmt::Error>());
}

#[derive(Behavior)]
struct Rabbit;

impl Lifecycle for Rabbit {
    fn awake(&mut self, cx: &mut Context) {
        cx.spawn(cx.root(), object("rabbit").with(Rabbit));
    }
}

#[test]
fn a_queue_that_feeds_itself_is_cut_and_names_the_hook() -> Outcome {
    let mut engine = builder().queue_limit(50).build()?;
    engine.attach(engine.root(), Rabbit)?;
    assert_eq!(
        without_lines(engine.update(0.0).unwrap_err()),
        "`Rabbit::awake` kept queueing: after 50 follow-ups, the rest of the queue was dropped
  spawned at queue.rs
  help: end the loop, or raise the limit with `Engine::builder().queue_limit(..)`"
    );
    // The first, the one that it queued, and the follow-ups.
    assert_eq!(engine.all::<Rabbit>().len(), 52);
    engine.update(0.0)
}

#[test]
fn a_busy_frame_does_not_count_as_feeding_itself() -> Outcome {
    let mut engine = builder().queue_limit(0).build()?;
    let script = on_update(|cx| (0..100).for_each(|hp| cx.attach(cx.root(), Health(hp))));
    engine.attach(engine.root(), script)?;
    engine.update(0.0)?;
    assert_eq!(engine.all::<Health>().len(), 100);
    Ok(())
}

fn defer_for_ever(cx: &mut Context) {
    cx.defer(|engine| Ok(engine.replace::<Script>(engine.root(), on_awake(defer_for_ever))?));
}

#[test]
fn deferred_closures_that_feed_each_other_are_cut_too() -> Outcome {
    let mut engine = builder().queue_limit(20_000).build()?;
    engine.attach(engine.root(), on_update(defer_for_ever))?;
    assert_eq!(kind(engine.update(0.0)), ErrorKind::Queue);
    Ok(())
}
