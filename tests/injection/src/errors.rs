//! The text of the common errors, and the near miss that each one names.

use di_core::prelude::*;
use di_core::{Error, ErrorKind};

use crate::support::*;

#[track_caller]
fn text<T>(result: Result<T, Error>) -> String {
    without_lines(result.err().expect("it fails"))
}

#[track_caller]
fn help<T>(result: Result<T, Error>) -> String {
    text(result).split_once("help: ").unwrap().1.to_owned()
}

fn spawn(object: GameObject) -> Result<ObjectId, Error> {
    let mut engine = engine();
    engine.spawn(engine.root(), object)
}

fn goblin() -> GameObject {
    object("goblin").with(Poison::default())
}

fn level() -> GameObject {
    object("level").with(Health(1))
}

#[test]
fn a_missing_dependency_says_who_what_where_and_how_to_fix_it() {
    assert_eq!(
        text(spawn(level().child(goblin()))),
        "`Poison.health` needs a `Health` on /level/goblin, and there is none
  declared at support.rs, spawned at errors.rs
  help: /level has one; write `#[inject(recursive)]` to look in ancestors"
    );
}

#[derive(Behavior, Default)]
struct Archer(#[inject] Dep<Arrow>);
const ARCHER_LINE: u32 = line!() - 1;

struct Arrow;

#[test]
fn an_error_is_a_value_with_the_exact_lines() {
    let (mut engine, id) = engine_with(object("tower"));
    let (error, line) = (engine.attach(id, Archer::default()).unwrap_err(), line!());
    assert_eq!((error.kind(), error.object()), (ErrorKind::Missing, Some(id)));
    assert_eq!((error.field(), error.type_name()), (Some("Archer.0"), Some("Arrow")));
    let file = file!();
    let expected = format!(
        "`Archer.0` needs an `Arrow` on /tower, and there is none
  declared at {file}:{ARCHER_LINE}, attached at {file}:{line}
  help: add an `Arrow` there, or make the field `Option<Dep<Arrow>>`"
    );
    assert_eq!([error.to_string(), format!("{error:?}")], [expected.as_str(); 2]);
    let _: Box<dyn std::error::Error + Send + Sync> = error.into();
}

#[derive(Behavior, Default)]
struct Leech(#[inject(parent)] Dep<Health>);

#[derive(Behavior, Default)]
struct Medic(#[inject_global] Dep<Health>);

#[derive(Behavior, Default)]
struct Hud(#[inject] Dep<Score>);

#[derive(Behavior, Default)]
struct Twin(#[inject] Dep<Twin>);

#[test]
fn the_help_names_the_near_miss() {
    let leech = || object("leech").with(Leech::default());
    let cases = [
        (goblin().child(level()), "/goblin/level has one, but nothing looks in children"),
        (goblin().with_named("max", Health(1)), "there is one named \"max\", which answers only"),
        (object("a").with(Hud::default()), "the globals have one; write `#[inject_global]`"),
        (object("a").with(Twin::default()), "a value never finds itself"),
        (object("a").with(Fighter::default()), "add a value that provides it: `"),
        (leech().with(Health(1)), "its own object has one, but this field starts at the parent"),
        (level().child(object("a").child(leech())), "write `#[inject(parent, recursive)]`"),
        (level().child(object("a").with(Medic::default())), "/level has one; write `#[inject(rec"),
    ];
    for (object, expected) in cases {
        let help = help(spawn(object));
        assert!(help.contains(expected), "{help}");
    }
}

#[test]
fn an_ambiguous_dependency_lists_the_candidates() {
    let knight = object("knight").with(Fighter::default());
    assert_eq!(
        text(spawn(object("camp").with(Sword).with(Bow).child(knight))),
        "`Fighter.weapon` needs one `dyn Weapon` on /camp, and there are 2: `Sword`, `Bow`
  declared at support.rs, spawned at errors.rs
  the `Fighter` is on /camp/knight
  help: keep only one, tell them apart by name, or take them all as `Vec<Dep<dyn Weapon>>`"
    );
}

#[test]
fn a_removal_is_blamed_only_for_a_user_that_was_there_before() {
    let (mut engine, id) = engine_with(goblin().with(Health(1)));
    assert!(
        help(engine.detach::<Health>(id))
            .starts_with("this change removes it; remove the `Poison` first")
    );
    assert!(help(engine.replace_object(id, goblin())).starts_with("add a `Health` there"));
}

#[test]
fn a_missing_global_mentions_unlinked_crates() {
    assert_eq!(
        text(engine().global::<Health>()),
        "there is no `Health` in the globals
  asked at errors.rs
  help: mark it `#[singleton]`, or add one with `register_global`
  help: if the manager is in a crate that your code never names, write `use that_crate as _;`"
    );
}

#[singleton(manual)]
struct King;

#[singleton]
#[derive(Default)]
struct Weather;

#[test]
fn a_missing_manager_says_why_it_was_not_built() {
    assert!(
        help(engine().global::<King>()).contains("`#[singleton(manual)]` manager is never built")
    );
    assert!(help(engine().global::<Weather>()).contains("left out by `only` or `replace`"));
}

#[test]
fn a_second_manager_says_where_the_first_is() {
    let (mut engine, _) = engine_with(object("castle").with(King));
    assert_eq!(
        text(engine.attach(engine.root(), King)),
        "there already is a global `King`
  the second attached at errors.rs
  the first is on /castle
  help: remove the first, or swap it with `replace_global`"
    );
}

#[test]
fn a_stale_id_says_what_may_have_become_of_it() -> Outcome {
    let (mut engine, id) = engine_with(level());
    engine.destroy(id)?;
    assert_eq!(
        text(engine.attach(id, Sword)),
        "there is no object #2
  attached at errors.rs
  help: it was destroyed, or its spawn is still queued or was refused; test it with `exists`"
    );
    Ok(())
}

#[test]
fn the_refusals_of_a_frame_are_numbered_and_name_their_hooks() {
    let (mut engine, _) = engine_with(object("level").with(on_update(|cx| {
        cx.spawn(cx.object(), goblin());
        cx.destroy(cx.root());
    })));
    assert_eq!(
        text(engine.update(0.0)),
        "2 problems:
1. `Poison.health` needs a `Health` on /level/goblin, and there is none
  declared at support.rs, spawned at errors.rs
  queued by `Script::update`
  help: add a `Health` there, or make the field `Option<Dep<Health>>`
2. the root cannot be destroyed, replaced or moved
  destroyed at errors.rs
  queued by `Script::update`
  help: spawn the level as a child of the root, and change that"
    );
}

#[test]
fn instance_without_an_engine_says_how_to_get_one() {
    assert_eq!(
        text(Score::instance()),
        "`Score::instance()` found no engine on this thread
  asked at errors.rs
  help: call `Engine::new()` first, and keep the engine in a variable"
    );
}
