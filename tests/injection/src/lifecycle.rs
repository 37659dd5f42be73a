//! When hooks run, in what order, and what they see.

use di_core::prelude::*;

use crate::support::*;

#[derive(Behavior, Default)]
struct Aim(#[inject] Dep<Brain>);

#[derive(Behavior, Default)]
struct Brain(#[inject_global] Dep<Score>);

impl Lifecycle for Aim {
    fn awake(&mut self, _: &mut Context) {
        note(format!("aim sees {}", self.0.borrow().0.borrow().0));
    }
}

#[test]
fn a_hook_sees_its_dependencies_own_fields_filled() {
    engine_with(object("turret").with(Aim::default()).with(Brain::default()));
    assert_eq!(notes(), "aim sees 0");
}

#[derive(Behavior, Default)]
struct Rider(#[inject] Dep<Horse>);

#[derive(Behavior, Default)]
struct Horse(#[inject] Option<Dep<Saddle>>);

#[derive(Behavior, Default)]
struct Saddle(#[inject] Dep<Horse>);

noting!(Rider, Horse, Saddle);

#[test]
fn parents_and_providers_wake_first_and_are_destroyed_last() -> Outcome {
    let stable = object("stable").child(object("foal").with(Noisy("foal")));
    let (mut engine, id) = engine_with(stable.with(Rider::default()).with(Horse::default()));
    assert_eq!(notes(), "awake Horse, awake Rider, awake foal");
    engine.destroy(id)?;
    assert_eq!(notes(), "destroy foal, destroy Rider, destroy Horse, drop foal");
    Ok(())
}

#[test]
fn a_cycle_of_behaviors_wakes_in_attach_order() {
    let _engine = engine_with(object("a").with(Saddle::default()).with(Horse::default()));
    assert_eq!(notes(), "awake Saddle, awake Horse");
}

#[test]
fn dropping_an_engine_runs_every_destroy_before_any_drop() -> Outcome {
    let mut engine = builder().with(Noisy("global")).build()?;
    engine
        .spawn(engine.root(), object("a").with(Noisy("a")).child(object("b").with(Noisy("b"))))?;
    notes();
    drop(engine);
    assert_eq!(notes(), "destroy b, destroy a, destroy global, drop b, drop a, drop global");
    Ok(())
}

#[test]
fn a_manager_is_there_for_destroy_hooks_when_the_game_quits() {
    let _other = engine();
    let read = |_: &mut Context| note(format!("score {}", Score::instance().unwrap().borrow().0));
    let (engine, _) = engine_with(object("saver").with(on_destroy(read)));
    engine.global::<Score>().unwrap().borrow_mut().0 = 5;
    drop(engine);
    assert_eq!(notes(), "score 5");
}

#[test]
fn a_destroy_hook_still_finds_its_object() -> Outcome {
    let look =
        |cx: &mut Context| note(format!("{:?}", cx.get::<Health>(cx.object()).unwrap().borrow()));
    let (mut engine, id) = engine_with(object("old").with(on_destroy(look)).with(Health(1)));
    engine.replace_object(id, object("new").with(Health(2)))?;
    assert_eq!(notes(), "Health(1)");
    Ok(())
}

#[derive(Behavior)]
#[behavior(order = -10)]
struct Wind;

#[derive(Behavior)]
#[behavior(order = 10)]
struct Camera;

#[singleton(manual)]
struct Zookeeper;

noting!(Wind, Camera, Zookeeper);

#[test]
fn managers_update_first_then_order_type_name_and_attach_order() -> Outcome {
    let (mut engine, id) = engine_with(object("a").with(Camera).with(Noisy("first")).with(Wind));
    engine.attach(engine.root(), Noisy("second"))?;
    engine.attach(id, Horse::default())?;
    engine.attach(id, Zookeeper)?;
    notes();
    engine.update(0.0)?;
    assert_eq!(notes().replace("update ", ""), "Zookeeper, Wind, Horse, first, second, Camera");
    Ok(())
}

#[test]
fn reused_memory_does_not_change_the_order() -> Outcome {
    let (mut engine, first) = engine_with(object("a").with(Health(1)));
    engine.spawn(engine.root(), object("b").with(Health(2)))?;
    engine.destroy(first)?;
    engine.spawn(engine.root(), object("c").with(Health(3)))?;
    assert_eq!(Vec::from_iter(engine.all::<Health>().map(|it| it.borrow().0)), [2, 3]);
    Ok(())
}

#[test]
fn dt_is_the_frames_and_zero_outside_one() -> Outcome {
    let dt = |cx: &mut Context| note(cx.dt().to_string());
    let (mut engine, id) = engine_with(object("a").with(on_update(dt)));
    engine.update(0.25)?;
    engine.attach(id, on_awake(dt))?;
    assert_eq!(notes(), "0.25, 0");
    Ok(())
}

#[derive(Behavior)]
struct Enemy(u32);

impl Lifecycle for Enemy {
    fn update(&mut self, cx: &mut Context) {
        let others: Vec<u32> = cx.all::<Enemy>().map(|other| other.borrow_mut().0).collect();
        note(format!("{} sees {others:?}", self.0));
        assert!(cx.get::<Enemy>(cx.object()).is_err());
    }
}

#[test]
fn an_enemy_that_looks_at_all_enemies_sees_the_others() -> Outcome {
    let enemies = (1..=3).map(|number| object("enemy").with(Enemy(number)));
    engine_with(enemies.fold(object("level"), GameObject::child)).0.update(0.0)?;
    assert_eq!(notes(), "1 sees [2, 3], 2 sees [1, 3], 3 sees [1, 2]");
    Ok(())
}

#[test]
fn a_panic_releases_borrows_discards_the_queue_and_spares_the_engine() -> Outcome {
    let (mut engine, id) = engine_with(object("bomb").with(on_update(|cx| {
        cx.destroy(cx.object());
        let score = cx.global::<Score>().unwrap();
        let _held = score.borrow_mut();
        panic!("boom");
    })));
    assert_eq!(panic_message(|| engine.update(0.0)), "boom");
    engine.update(0.0)?;
    assert!(engine.exists(id) && engine.global::<Score>()?.try_borrow_mut().is_ok());
    engine.destroy(id)
}

#[test]
fn a_change_completes_in_spite_of_a_panic_in_its_hooks() {
    let mut engine = engine();
    let bomb = object("bomb").with(on_awake(|_| panic!("in"))).with(Noisy("a"));
    let bomb = bomb.with(on_destroy(|_| panic!("out")));
    assert_eq!(panic_message(|| engine.spawn(engine.root(), bomb)), "in");
    assert_eq!(panic_message(|| engine.destroy(engine.find("bomb").unwrap())), "out");
    assert_eq!((notes().as_str(), engine.find("bomb")), ("awake a, destroy a, drop a", None));
}

struct Fragile;

impl Drop for Fragile {
    fn drop(&mut self) {
        panic!("shattered");
    }
}

#[test]
fn panics_in_drops_spare_the_other_values_and_the_engine() -> Outcome {
    let shelf = object("shelf")
        .with(Noisy("a"))
        .with_value(Fragile)
        .with_value(Fragile)
        .with_value(Fragile);
    let (mut engine, id) = engine_with(shelf);
    assert_eq!(panic_message(|| engine.destroy(id)), "shattered");
    assert_eq!(notes(), "awake a, destroy a, drop a");
    engine.spawn(engine.root(), object("next").with(Noisy("b"))).map(drop)
}
