//! `#[singleton]` functions and lazy managers.

use std::error::Error as _;
use std::num::ParseIntError;
use std::path::PathBuf;

use di_core::ErrorKind;
use di_core::prelude::*;

use crate::support::*;

#[singleton]
fn assets() -> PathBuf {
    PathBuf::from("assets")
}

struct Atlas {
    path: PathBuf,
    weapons: usize,
}

#[singleton]
fn atlas(
    folder: Dep<PathBuf>,
    #[inject(name = "theme")] theme: Option<Dep<&'static str>>,
    weapons: Vec<Dep<dyn Weapon>>,
) -> Atlas {
    let theme = theme.map_or("plain", |theme| *theme.borrow());
    Atlas { path: folder.borrow().join(theme), weapons: weapons.len() }
}

noting!(Atlas);

#[test]
fn a_function_builds_a_manager_from_injected_parameters() -> Outcome {
    let engine =
        builder().only::<Atlas>().with_named("theme", "dark").with(Sword).with(Bow).build()?;
    let atlas = engine.global::<Atlas>()?;
    assert_eq!((&atlas.borrow().path, atlas.borrow().weapons), (&"assets/dark".into(), 2));
    assert_eq!(notes(), "awake Atlas");
    Ok(())
}

struct Window(#[expect(dead_code)] Noisy);
struct Port(u16);
struct PortSetting(&'static str);

#[singleton]
fn window() -> Window {
    Window(Noisy("window"))
}

#[singleton]
fn port(_window: Dep<Window>, setting: Dep<PortSetting>) -> Result<Port, ParseIntError> {
    setting.borrow().0.parse().map(Port)
}

noting!(Window);

#[test]
fn a_fallible_function_gives_the_value_inside_its_result() -> Outcome {
    let engine = builder().only::<Port>().with(PortSetting("80")).build()?;
    assert_eq!(engine.global::<Port>()?.borrow().0, 80);
    Ok(())
}

#[test]
fn a_failing_function_keeps_its_cause_and_drops_what_was_built() {
    let error = builder().only::<Port>().with(PortSetting("eighty")).build().unwrap_err();
    assert_eq!((error.kind(), error.type_name()), (ErrorKind::Constructor, Some("Port")));
    assert!(error.source().unwrap().is::<ParseIntError>());
    assert_eq!(notes(), "drop window");
    assert_eq!(kind(Score::instance()), ErrorKind::NoEngine);
}

struct Rock;
struct Paper;
struct Scissors;

#[singleton]
fn rock(_: Dep<Scissors>) -> Rock {
    Rock
}

#[singleton]
fn paper(_: Dep<Rock>) -> Paper {
    Paper
}

#[singleton]
fn scissors(_: Dep<Paper>) -> Scissors {
    Scissors
}

#[test]
fn a_cycle_of_functions_prints_its_path() {
    assert_eq!(
        without_lines(builder().only::<Rock>().build().unwrap_err()),
        "`#[singleton]` functions need each other, so none can be called first
  1. `paper` builds `Paper` and needs `Rock`, at constructors.rs
  2. `rock` builds `Rock` and needs `Scissors`, at constructors.rs
  3. `scissors` builds `Scissors` and needs `Paper`, at constructors.rs
  help: make one of them a `#[singleton]` struct with an `#[inject_global]` field"
    );
}

struct Narcissus(ErrorKind);

#[singleton]
fn narcissus() -> Narcissus {
    Narcissus(kind(Narcissus::instance()))
}

#[test]
fn a_function_that_asks_for_its_own_manager_gets_an_error() -> Outcome {
    let engine = builder().only::<Narcissus>().build()?;
    assert_eq!(engine.global::<Narcissus>()?.borrow().0, ErrorKind::Cycle);
    Ok(())
}

struct Level(u32);

#[singleton(lazy)]
struct Map {
    #[inject_global]
    level: Dep<Level>,
}

impl Default for Map {
    fn default() -> Self {
        note("build map");
        Self { level: Dep::default() }
    }
}

#[derive(Behavior, Default)]
struct Compass(#[inject_global] Dep<Map>);

fn engine_with_map() -> Engine {
    builder().only::<Map>().with(Level(1)).build().unwrap()
}

#[test]
fn a_lazy_manager_is_built_once_on_first_use() -> Outcome {
    let mut engine = engine_with_map();
    engine.update(0.0)?;
    assert_eq!(notes(), "");
    assert!(Map::instance()?.ptr_eq(&engine.global::<Map>()?));
    assert_eq!(notes(), "build map");
    Ok(())
}

#[test]
fn a_field_builds_a_lazy_manager_only_for_a_change_that_stands() -> Outcome {
    let mut engine = engine_with_map();
    let scout = || object("scout").with(Compass::default());
    engine.check(engine.root(), scout())?;
    assert!(engine.spawn(engine.root(), scout().with(Poison::default())).is_err());
    assert_eq!(notes(), "");

    let scout = engine.spawn(engine.root(), scout())?;
    assert_eq!(engine.get::<Compass>(scout)?.borrow().0.borrow().level.borrow().0, 1);
    Ok(())
}

#[test]
fn a_lazy_manager_that_cannot_be_built_may_be_asked_for_again() -> Outcome {
    let mut engine = builder().only::<Map>().build()?;
    assert_eq!(engine.global::<Map>().unwrap_err().field(), Some("Map.level"));
    engine.register_global(Level(2))?;
    assert_eq!(engine.global::<Map>()?.borrow().level.borrow().0, 2);
    Ok(())
}

#[singleton(lazy)]
#[derive(Default)]
struct Obituaries {
    count: u32,
    #[inject_global]
    script: Option<Dep<Script>>,
}

#[test]
fn a_lazy_manager_that_a_destroy_hook_builds_is_rewired_by_that_change() -> Outcome {
    let script = on_destroy(|cx| cx.global::<Obituaries>().unwrap().borrow_mut().count += 1);
    let mut engine = builder().only::<Obituaries>().with(script).build()?;
    engine.remove_global::<Script>()?;
    let obituaries = engine.global::<Obituaries>()?;
    assert_eq!(obituaries.borrow().count, 1);
    assert!(obituaries.borrow().script.is_none());
    Ok(())
}
