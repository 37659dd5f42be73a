//! Where each mark looks, and what each shape of field holds.

use std::fmt::{self, Display};

use di_core::ErrorKind;
use di_core::prelude::*;

use crate::support::*;

type Place = &'static str;

#[derive(Behavior, Default)]
struct Marks {
    #[inject]
    own: Vec<Dep<Place>>,
    #[inject(recursive)]
    recursive: Vec<Dep<Place>>,
    #[inject(parent)]
    parent: Vec<Dep<Place>>,
    #[inject(parent, recursive)]
    above: Vec<Dep<Place>>,
    #[inject_global]
    global: Vec<Dep<Place>>,
    #[inject(recursive, name = "secret")]
    named: Vec<Dep<Place>>,
}

fn places(deps: &[Dep<Place>]) -> Vec<Place> {
    deps.iter().map(|dep| *dep.borrow()).collect()
}

#[test]
fn each_mark_looks_in_its_places_nearest_first() -> Outcome {
    let mut engine = builder().with("globals").with_named("secret", "vault").build()?;
    let place = |name| object(name).with_value(name);
    let room = place("room").with(Marks::default()).child(place("box"));
    let house = place("house").with_named("secret", "attic").child(room).child(place("hall"));
    engine.spawn(engine.root(), place("town").child(house))?;

    let marks = engine.all::<Marks>().next().unwrap();
    let marks = marks.borrow();
    assert_eq!(places(&marks.own), ["room"]);
    assert_eq!(places(&marks.recursive), ["room", "house", "town", "globals"]);
    assert_eq!(places(&marks.parent), ["house"]);
    assert_eq!(places(&marks.above), ["house", "town", "globals"]);
    assert_eq!(places(&marks.global), ["globals"]);
    assert_eq!(places(&marks.named), ["attic", "vault"]);
    Ok(())
}

#[test]
fn the_order_inside_a_spawn_does_not_matter() -> Outcome {
    let (engine, id) = engine_with(object("goblin").with(Poison::default()).with(Health(4)));
    assert_eq!(engine.get::<Poison>(id)?.borrow().health.borrow().0, 4);
    Ok(())
}

#[test]
fn a_single_field_takes_the_nearest_and_refuses_two_there() -> Outcome {
    let (mut engine, camp) = engine_with(object("camp").with(Sword).with(Sword));
    let archer = engine.spawn(camp, object("archer").with(Bow).with(Fighter::default()))?;
    assert_eq!(engine.get::<Fighter>(archer)?.borrow().weapon.borrow().name(), "bow");
    let recruit = object("recruit").with(Fighter::default());
    assert_eq!(kind(engine.spawn(camp, recruit)), ErrorKind::Ambiguous);
    Ok(())
}

#[derive(Behavior, Default)]
struct Transform {
    #[inject(recursive)]
    parent: Option<Dep<Transform>>,
}

#[test]
fn a_transform_gets_its_ancestors_and_never_itself() -> Outcome {
    let (mut engine, body) = engine_with(object("body").with(Transform::default()));
    let hand = engine.spawn(body, object("hand").with(Transform::default()))?;
    let parent_of =
        |id| engine.get::<Transform>(id).unwrap().borrow().parent.as_ref().map(Dep::object);
    assert_eq!((parent_of(body), parent_of(hand)), (None, Some(body)));
    Ok(())
}

#[provides]
impl Display for Sword {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a fine sword")
    }
}

#[test]
fn one_instance_serves_two_traits() -> Outcome {
    let (engine, id) = engine_with(object("rack").with(Sword));
    let (weapon, display) = (engine.get::<dyn Weapon>(id)?, engine.get::<dyn Display>(id)?);
    assert!(weapon.ptr_eq(&display) && weapon.ptr_eq(&engine.get::<Sword>(id)?));
    assert_eq!(display.borrow().to_string(), "a fine sword");
    let _held = weapon.borrow_mut();
    assert_eq!(kind(display.try_borrow().map(drop)), ErrorKind::Borrowed);
    Ok(())
}

#[derive(Behavior, Default)]
struct Snake {
    #[inject(nested)]
    fang: Poison,
}

#[test]
fn a_nested_part_is_filled_and_kept_up_to_date() -> Outcome {
    let (mut engine, id) = engine_with(object("snake").with(Snake::default()).with(Health(1)));
    engine.replace::<Health>(id, Health(2))?;
    assert_eq!(engine.get::<Snake>(id)?.borrow().fang.health.borrow().0, 2);
    assert_eq!(kind(engine.get::<Poison>(id)), ErrorKind::Missing);
    assert_eq!(engine.detach::<Health>(id).unwrap_err().field(), Some("Snake.fang.health"));
    Ok(())
}

#[derive(GameObject, Default)]
struct HealthBar {
    #[inject]
    health: Dep<Health>,
}

#[test]
fn a_custom_object_has_its_types_name_and_injects_from_its_parent() -> Outcome {
    let (mut engine, goblin) = engine_with(object("goblin").with(Health(5)));
    let bar = engine.spawn(goblin, HealthBar::default())?;
    engine.attach(bar, Health(99))?;
    assert_eq!(engine.find("goblin/HealthBar"), Some(bar));
    assert_eq!(engine.get::<HealthBar>(bar)?.borrow().health.borrow().0, 5);
    Ok(())
}

#[test]
fn create_fills_a_new_value_from_the_globals_once() -> Outcome {
    let mut engine = engine();
    assert_eq!(kind(engine.create::<Poison>().map(drop)), ErrorKind::Missing);
    engine.register_global(Health(1))?;
    let poison = engine.create::<Poison>()?;
    assert_eq!(poison.health.borrow().0, 1);
    engine.replace_global(Health(2))?;
    assert!(!poison.health.is_alive());
    Ok(())
}

#[derive(Behavior)]
struct Watcher<T: 'static>(#[inject] Dep<T>);

impl<T> Lifecycle for Watcher<T> {
    fn update(&mut self, _: &mut Context) {
        note(format!("{:?}", self.0));
    }
}

di_core::register!(Watcher<Score>);

#[test]
fn a_generic_behavior_is_filled_and_hooked() -> Outcome {
    let watcher = Watcher::<Health>(Dep::default());
    let (mut engine, id) = engine_with(object("goblin").with(Health(1)).with(watcher));
    engine.update(0.0)?;
    assert_eq!(notes(), format!("Dep<Health>(on {id})"));
    Ok(())
}

#[test]
fn a_generic_behavior_as_a_plain_value_must_be_registered() -> Outcome {
    let mut engine = builder().with(Sword).build()?;
    let unknown = Watcher::<Sword>(Dep::default());
    assert_eq!(kind(engine.register_global(unknown)), ErrorKind::Unregistered);
    engine.register_global(Watcher::<Score>(Dep::default()))?;
    assert!(engine.global::<Watcher<Score>>()?.borrow().0.is_alive());
    Ok(())
}
