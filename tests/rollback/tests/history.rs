//! Undo and redo.

use di_core::prelude::*;
use memento::prelude::*;
use rollback_tests::cast::*;

use crate::Outcome;

#[derive(Memento, Default)]
struct Text(String);

fn typed(history: &mut History<Text>, letters: &str) -> Outcome<Text> {
    let mut text = Text::default();
    for letter in letters.chars() {
        history.record_as(&format!("type {letter}"), &text)?;
        text.0.push(letter);
    }
    Ok(text)
}

#[test]
fn a_new_step_ends_what_could_be_redone() -> Outcome {
    let mut history = History::new();
    let mut text = typed(&mut history, "ab")?;
    history.undo(&mut text)?;
    assert!(history.can_redo());
    history.record(&text)?;
    assert!(!history.can_redo() && !history.redo(&mut text)?);
    assert_eq!(text.0, "a");
    Ok(())
}

#[test]
fn a_label_follows_its_step() -> Outcome {
    let mut history = History::new();
    let mut text = typed(&mut history, "ab")?;
    history.undo(&mut text)?;
    assert_eq!((history.undo_label(), history.redo_label()), (Some("type a"), Some("type b")));
    history.redo(&mut text)?;
    assert_eq!((history.undo_label(), history.redo_label()), (Some("type b"), None));
    Ok(())
}

#[test]
fn a_drag_is_one_step() -> Outcome {
    let (mut history, mut text) = (History::new(), Text::default());
    for (label, ends) in [("drag", true), ("drag", false), ("turn", false)] {
        for _ in 0..3 {
            history.record_merged(label, &text)?;
            text.0.push('x');
        }
        if ends {
            history.end_merge();
        }
    }
    for length in [6, 3, 0] {
        history.undo(&mut text)?;
        assert_eq!(text.0.len(), length);
    }
    assert!(!history.can_undo());
    Ok(())
}

#[test]
fn a_save_in_the_middle_of_a_drag_ends_the_step() -> Outcome {
    let (mut history, text) = (History::new(), Text::default());
    history.record_merged("drag", &text)?;
    history.mark_saved();
    history.record_merged("drag", &text)?;
    assert!(history.is_changed());
    Ok(())
}

#[test]
fn a_hundred_steps_are_kept_by_default() -> Outcome {
    let mut history = History::new();
    let mut text = typed(&mut history, &"x".repeat(130))?;
    while history.undo(&mut text)? {}
    assert_eq!(text.0.len(), 30);
    Ok(())
}

#[test]
fn any_use_agrees_with_a_list_of_states() -> Outcome {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let limit = random.usize(..6);
        let (mut history, mut text) = (History::new().with_limit(limit), Text::default());
        let (mut states, mut now, mut saved) = (vec![String::new()], 0, String::new());
        for edit in 0..60 {
            match random.u8(..12) {
                0..=3 => {
                    history.record(&text)?;
                    text.0 = edit.to_string();
                    states.truncate(now + 1);
                    states.push(text.0.clone());
                    states.drain(..states.len().saturating_sub(limit + 1));
                    now = states.len() - 1;
                }
                4..=6 => now -= usize::from(history.undo(&mut text)?),
                7..=9 => now += usize::from(history.redo(&mut text)?),
                10 => {
                    history.mark_saved();
                    saved = text.0.clone();
                }
                _ => {
                    history.clear();
                    (states, now) = (vec![text.0.clone()], 0);
                }
            }
            assert_eq!((&text.0, history.is_changed()), (&states[now], text.0 != saved));
            assert_eq!((history.can_undo(), history.can_redo()), (now > 0, now + 1 < states.len()));
        }
    }
    Ok(())
}

#[test]
fn undo_brings_a_destroyed_object_back() -> Outcome {
    let (mut engine, mut history) = (Engine::new()?, History::new());
    let id = engine.spawn(engine.root(), walker(ObjectId::default()))?;
    history.record(&engine)?;
    engine.destroy(id)?;

    assert!(history.undo(&mut engine)? && engine.exists(id));
    assert!(history.redo(&mut engine)? && !engine.exists(id));
    Ok(())
}

#[test]
fn a_refused_undo_leaves_the_engine_and_the_history() -> Outcome {
    let (mut engine, mut history) = (Engine::new()?, History::new());
    history.record_as("spawn", &engine)?;
    let id = engine.spawn(engine.root(), walker(ObjectId::default()))?;

    let health = engine.get::<Health>(id)?;
    let borrow = health.borrow();
    assert!(history.undo(&mut engine).is_err());
    assert!(engine.exists(id) && history.is_changed() && !history.can_redo());
    assert_eq!(history.undo_label(), Some("spawn"));

    drop(borrow);
    assert!(history.undo(&mut engine)? && !engine.exists(id));
    Ok(())
}
