//! Finding desyncs.

use di_core::prelude::*;
use memento::{ReplayError, check_replay};
use rollback_tests::cast::*;
use rollback_tests::moves;

use crate::Outcome;

/// Checks a game of one object, "/hero", whose frame is `play`.
fn check_hero(play: impl Fn(&Engine, &mut Health, u32) -> Outcome) -> Result<(), ReplayError> {
    let new_game = || -> Outcome<Engine> {
        let mut engine = Engine::new()?;
        engine.spawn(engine.root(), GameObject::new("hero").with(Health::new(0.0)))?;
        Ok(engine)
    };
    check_replay(new_game, 20, |engine, frame| {
        let health = engine.get::<Health>(engine.find("hero").ok_or("no hero")?)?;
        play(engine, &mut health.borrow_mut(), frame)
    })
}

#[test]
fn a_game_that_depends_only_on_saved_state_passes() -> Outcome {
    for frames in [0, 1, 100] {
        let mut played = 0;
        check_replay(Engine::new, frames, |engine, frame| {
            moves::play(engine, frame.into());
            played += 1;
            Score::instance().map(drop)
        })?;
        assert!(played >= 3 * frames);
    }
    Ok(())
}

#[test]
fn the_report_names_the_frame_the_field_and_the_unsaved_globals() {
    let error = check_hero(|engine, health, frame| {
        let audio = engine.global::<Audio>()?;
        audio.borrow_mut().sounds += 1;
        if frame == 7 {
            health.hp = audio.borrow().sounds as f32;
        }
        Ok(())
    });
    let error = error.unwrap_err();
    let [change] = error.diff().unwrap().changes() else { panic!("{error}") };
    assert_eq!((error.frame(), change.object()), (7, Some("/hero")));
    assert_eq!(error.unsaved_globals(), ["Audio", "Settings"]);
    let expected = "frame 7 ended differently after a rollback to frame 0:
  /hero (#2) Health.hp: 8.0 -> 28.0
  globals that are not saved: Audio, Settings
";
    assert!(error.to_string().starts_with(expected), "{error}");
}

#[test]
fn state_that_only_a_load_loses_is_found() {
    let error = check_hero(|_, health, frame| {
        health.is_marked = frame == 0 || health.is_marked;
        health.hp += f32::from(health.is_marked);
        Ok(())
    });
    let message = error.unwrap_err().to_string();
    assert!(message.starts_with("frame 5 ended differently in a new engine"), "{message}");
}

#[test]
fn a_frame_that_fails_is_reported_with_its_cause() {
    let error = check_hero(|_, _, frame| if frame == 3 { Err("no floor")? } else { Ok(()) });
    assert_eq!(error.unwrap_err().to_string(), "frame 3 failed in the first run:\n  no floor");
}

#[test]
fn another_process_ends_the_script_on_the_pinned_checksum() -> Outcome {
    assert!(std::process::Command::new(env!("CARGO_BIN_EXE_pinned-checksum")).status()?.success());
    Ok(())
}
