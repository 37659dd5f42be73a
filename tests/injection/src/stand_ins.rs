//! What a user's own tests use: stand-ins, `only` and the two checks.

use di_core::ErrorKind;
use di_core::prelude::*;

use crate::support::*;

trait Audio {
    fn play(&mut self, sound: &'static str);
}

struct Speakers;

#[singleton]
fn speakers() -> Result<Speakers, &'static str> {
    note("open speakers");
    Err("no sound card")
}

#[provides]
impl Audio for Speakers {
    fn play(&mut self, _: &'static str) {}
}

#[derive(Behavior, Default)]
struct Tape {
    sounds: Vec<&'static str>,
    #[inject_global]
    score: Dep<Score>,
}

#[provides]
impl Audio for Tape {
    fn play(&mut self, sound: &'static str) {
        self.sounds.push(sound);
    }
}

#[singleton]
#[derive(Default)]
struct Jukebox {
    #[inject_global]
    audio: Dep<dyn Audio>,
}

impl Lifecycle for Jukebox {
    fn awake(&mut self, _: &mut Context) {
        self.audio.borrow_mut().play("theme");
    }
}

#[test]
fn a_stand_in_is_filled_injected_and_fetched_and_the_real_one_never_built() -> Outcome {
    let builder = Engine::builder().only::<Jukebox>();
    let engine = builder.replace::<dyn Audio>(Tape::default()).build()?;
    let tape = engine.global::<Tape>()?;
    assert_eq!(tape.borrow().sounds, ["theme"]);
    assert!(tape.borrow().score.ptr_eq(&engine.global::<Score>()?));
    assert_eq!(notes(), "");
    Ok(())
}

#[test]
fn a_manager_may_stand_in_for_its_own_type() -> Outcome {
    let engine = builder().replace::<Score>(Score(100)).build()?;
    assert_eq!(engine.global::<Score>()?.borrow().0, 100);
    assert_eq!(kind(builder().with(Score(100)).build()), ErrorKind::Duplicate);
    Ok(())
}

#[test]
fn a_stand_in_must_provide_the_trait() {
    let error = builder().replace::<dyn Audio>(Sword).build().unwrap_err();
    assert!(error.to_string().starts_with("the stand-in `Sword` does not provide `dyn Audio`"));
}

#[test]
fn only_keeps_a_test_from_managers_that_cannot_be_built() -> Outcome {
    assert!(Engine::new().is_err());
    assert_eq!(kind(Engine::builder().only::<Jukebox>().build()), ErrorKind::Constructor);
    let engine = Engine::builder().only::<Score>().build()?;
    assert_eq!(kind(engine.global::<Jukebox>()), ErrorKind::Missing);
    assert_eq!(kind(Engine::builder().only::<Health>().build()), ErrorKind::Missing);
    Ok(())
}

#[singleton]
#[derive(Default)]
struct Armory(#[inject_global] Dep<dyn Weapon>, #[inject_global] Dep<dyn Audio>);

#[singleton(lazy)]
#[derive(Default)]
struct Hospital(#[inject_global] Dep<Health>);

#[test]
fn check_reports_every_problem_of_the_managers_and_builds_none() {
    let builder = builder().only::<Armory>().only::<Hospital>().with(Sword).with(Bow);
    let error = builder.check().unwrap_err();
    let problems: Vec<_> = error.problems().map(|it| (it.kind(), it.field().unwrap())).collect();
    assert_eq!(problems, [(ErrorKind::Ambiguous, "Armory.0"), (ErrorKind::Missing, "Hospital.0")]);
    assert_eq!(notes(), "");
}

#[test]
fn check_tries_an_object_against_a_parent_without_spawning_it() -> Outcome {
    let (mut engine, camp) = engine_with(object("camp").with(Sword));
    let knight = || object("knight").with(Fighter::default());
    engine.check(camp, knight().with(Noisy("knight")))?;
    assert_eq!((notes().as_str(), engine.children(camp).len()), ("drop knight", 0));

    let error = engine.check(engine.root(), knight().with(Poison::default())).unwrap_err();
    let fields: Vec<_> = error.problems().filter_map(di_core::Error::field).collect();
    assert_eq!(fields, ["Fighter.weapon", "Poison.health"]);
    Ok(())
}
