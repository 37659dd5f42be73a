//! A change rewires the fields that it affects, or does nothing at all.

use di_core::ErrorKind;
use di_core::prelude::*;

use crate::support::*;

fn weapon_of(engine: &Engine, id: ObjectId) -> &'static str {
    engine.get::<Fighter>(id).unwrap().borrow().weapon.borrow().name()
}

fn fighter(name: &str) -> GameObject {
    object(name).with(Fighter::default())
}

#[test]
fn a_moved_object_and_its_descendants_get_the_new_teams_values() -> Outcome {
    let (mut engine, red) = engine_with(object("red").with(Sword));
    let blue = engine.spawn(engine.root(), object("blue").with(Bow))?;
    let knight = engine.spawn(red, fighter("knight"))?;
    let squire = engine.spawn(knight, fighter("squire"))?;
    engine.set_parent(knight, blue)?;
    assert_eq!([knight, squire].map(|id| weapon_of(&engine, id)), ["bow", "bow"]);
    Ok(())
}

#[test]
fn a_move_that_would_strand_a_descendant_is_refused() -> Outcome {
    let (mut engine, red) = engine_with(object("red").with(Sword));
    let cart = engine.spawn(red, object("cart").child(fighter("knight")))?;
    let last = engine.spawn(red, object("flag"))?;
    assert_eq!(kind(engine.set_parent(cart, engine.root())), ErrorKind::Missing);
    assert_eq!(engine.children(red).as_slice(), [cart, last]);
    Ok(())
}

#[test]
fn a_nearer_provider_takes_over_and_hands_back() -> Outcome {
    let mut engine = builder().with(Sword).build()?;
    let knight = engine.spawn(engine.root(), fighter("knight"))?;
    engine.attach(engine.root(), Bow)?;
    assert_eq!(weapon_of(&engine, knight), "bow");
    engine.detach::<Bow>(engine.root())?;
    assert_eq!(weapon_of(&engine, knight), "sword");
    Ok(())
}

#[test]
fn a_required_provider_can_be_replaced_but_not_removed_or_doubled() -> Outcome {
    let (mut engine, knight) = engine_with(fighter("knight").with(Sword));
    assert_eq!(kind(engine.detach::<Sword>(knight)), ErrorKind::Missing);
    assert_eq!(kind(engine.attach(knight, Bow)), ErrorKind::Ambiguous);
    assert_eq!(weapon_of(&engine, knight), "sword");
    engine.replace::<dyn Weapon>(knight, Bow)?;
    assert_eq!(weapon_of(&engine, knight), "bow");
    Ok(())
}

#[derive(Behavior, Default)]
struct Hud(#[inject_global] Dep<Score>);

#[test]
fn fields_follow_a_replaced_global_and_other_handles_do_not() -> Outcome {
    let (mut engine, hud) = engine_with(object("hud").with(Hud::default()));
    let old = engine.global::<Score>()?;
    assert_eq!(kind(engine.remove_global::<Score>()), ErrorKind::Missing);
    engine.replace_global(Score(9))?;
    assert_eq!(engine.get::<Hud>(hud)?.borrow().0.borrow().0, 9);
    assert!(!old.is_alive());
    Ok(())
}

#[test]
fn detaching_the_second_of_three_leaves_the_others_alone() -> Outcome {
    let (mut engine, id) = engine_with(object("goblin").with(Sword).with(Health(1)).with(Bow));
    let weapons: Vec<_> = engine.get_all::<dyn Weapon>(id).collect();
    engine.detach::<Health>(id)?;
    assert_eq!(Vec::from_iter(weapons.iter().map(|it| it.borrow().name())), ["sword", "bow"]);
    assert_eq!(kind(engine.detach::<Health>(id)), ErrorKind::Missing);
    Ok(())
}

#[test]
fn of_two_of_a_type_get_and_detach_take_the_first() -> Outcome {
    let (mut engine, id) = engine_with(object("hydra").with(Health(1)).with(Health(2)));
    assert_eq!(engine.get::<Health>(id)?.borrow().0, 1);
    engine.detach::<Health>(id)?;
    assert_eq!(engine.get::<Health>(id)?.borrow().0, 2);
    Ok(())
}

#[test]
fn a_failed_attach_leaves_nothing_and_a_retry_works() -> Outcome {
    let (mut engine, id) = engine_with(object("goblin"));
    assert_eq!(kind(engine.attach(id, Poison::default())), ErrorKind::Missing);
    engine.update(0.0)?;
    assert_eq!((notes().as_str(), engine.all::<Poison>().len()), ("", 0));

    engine.attach(id, Health(1))?;
    engine.attach(id, Poison::default())?;
    engine.update(0.0)?;
    assert_eq!(notes(), "awake Poison, update Poison");
    Ok(())
}

#[test]
fn a_failed_spawn_runs_no_hook_and_uses_no_id() -> Outcome {
    let (mut refused, mut untouched) = (engine(), engine());
    let cave = object("cave").with(Noisy("torch")).child(fighter("unarmed"));
    assert_eq!(kind(refused.spawn(refused.root(), cave)), ErrorKind::Missing);
    assert_eq!((notes().as_str(), refused.find("cave")), ("drop torch", None));
    let root = refused.root();
    assert_eq!(refused.spawn(root, object("next"))?, untouched.spawn(root, object("next"))?);
    Ok(())
}

#[test]
fn a_borrowed_value_is_neither_removed_nor_rewired() -> Outcome {
    let (mut engine, camp) = engine_with(object("camp").with(Sword));
    let knight = engine.spawn(camp, fighter("knight"))?;
    let fighter = engine.get::<Fighter>(knight)?;
    let _held = fighter.borrow();
    assert_eq!(kind(engine.destroy(camp)), ErrorKind::Borrowed);
    assert_eq!(kind(engine.attach(knight, Bow)), ErrorKind::Borrowed);
    // This one leaves its field as it is.
    engine.attach(engine.root(), Bow)
}

#[singleton(manual)]
struct Gravity(u32);

#[derive(Behavior, Default)]
struct Player(#[inject_global] Dep<Gravity>);

#[test]
fn a_level_is_swapped_in_one_change_while_the_player_persists() -> Outcome {
    let (mut engine, earth) = engine_with(object("earth").with(Gravity(10)));
    let player = engine.spawn(engine.root(), object("player").with(Player::default()))?;
    assert_eq!(kind(engine.destroy(earth)), ErrorKind::Missing);
    assert_eq!(kind(engine.replace_object(earth, object("void"))), ErrorKind::Missing);

    let moon = engine.replace_object(earth, object("moon").with(Gravity(2)))?;
    assert_eq!(engine.get::<Player>(player)?.borrow().0.borrow().0, 2);
    assert_eq!(engine.children(engine.root()).as_slice(), [moon, player]);
    Ok(())
}
