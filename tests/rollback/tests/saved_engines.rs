//! Whole engines through `Saves`.

use di_core::prelude::*;
use memento::prelude::*;
use memento::{ErrorKind, Format, MemoryStorage, Storage};
use rollback_tests::cast::*;

use crate::Outcome;
use crate::observe::FullCopy;

fn saves() -> Saves {
    Saves::new(MemoryStorage::new())
}

fn reloaded(saves: &Saves, engine: &Engine) -> Outcome<Engine> {
    saves.save("slot", engine)?;
    let mut later = Engine::new()?;
    saves.load("slot", &mut later)?;
    Ok(later)
}

fn json_without_globals(engine: &Engine) -> Outcome<String> {
    let mut save: serde_json::Value = serde_json::from_str(&engine.snapshot()?.to_json()?)?;
    save["data"].as_object_mut().and_then(|data| data.remove("globals")).ok_or("no globals")?;
    Ok(save.to_string())
}

#[test]
fn a_tree_a_thousand_deep_comes_back() -> Outcome {
    let mut engine = Engine::new()?;
    let leaf =
        (0..1000).try_fold(engine.root(), |id, _| engine.spawn(id, GameObject::new("link")))?;
    for format in [Format::Json, Format::Binary] {
        let later = reloaded(&saves().with_format(format), &engine)?;
        assert_eq!(std::iter::successors(later.parent(leaf), |&id| later.parent(id)).count(), 1000);
    }
    Ok(())
}

#[test]
fn an_object_may_refer_to_a_later_one() -> Outcome {
    let mut engine = Engine::new()?;
    let first = engine.spawn(engine.root(), walker(ObjectId::default()))?;
    let second = engine.spawn(engine.root(), GameObject::new("friend"))?;
    engine.get::<Walker>(first)?.borrow_mut().friend = second;

    let later = reloaded(&saves(), &engine)?;
    assert_eq!(Some(later.get::<Walker>(first)?.borrow().friend), later.find("friend"));
    Ok(())
}

#[test]
fn ids_after_a_load_are_those_without_it() -> Outcome {
    let mut engine = Engine::new()?;
    let gone = engine.spawn(engine.root(), GameObject::new("gone"))?;
    engine.destroy(gone)?;
    let mut later = reloaded(&saves(), &engine)?;
    let next = engine.spawn(engine.root(), GameObject::new("next"))?;
    assert_eq!(later.spawn(later.root(), GameObject::new("next"))?, next);
    Ok(())
}

#[test]
fn a_quicksave_from_a_behavior_holds_the_whole_frame() -> Outcome {
    #[derive(Behavior, Memento, Default)]
    #[behavior(order = -100)]
    struct Quicksave {
        #[inject_global]
        saves: Dep<Saves>,
    }
    impl Lifecycle for Quicksave {
        fn update(&mut self, cx: &mut Context) {
            let saves = self.saves.borrow().clone();
            cx.defer(move |engine| Ok(saves.save("quick", engine)?));
            cx.spawn(cx.root(), GameObject::new("queued later"));
        }
    }
    let saves = saves();
    let mut engine = Engine::builder().with(saves.clone()).build()?;
    engine.spawn(engine.root(), walker(engine.root()).with(Quicksave::default()))?;
    engine.update(1.0)?;

    let saved = saves.read::<Engine>("quick")?;
    assert!(engine.find("queued later").is_some());
    assert_eq!(saved.checksum(), engine.snapshot()?.checksum());
    Ok(())
}

#[test]
fn one_wrong_value_leaves_the_running_game_untouched() -> Outcome {
    let mut engine = Engine::new()?;
    engine.spawn(engine.root(), walker(engine.root()))?;
    let edited = engine.snapshot()?.to_json()?.replace("9.7", "true");
    let files = MemoryStorage::new();
    files.write("slot.json", edited.as_bytes())?;
    engine.update(1.0)?;
    let before = FullCopy::of(&engine);

    let error = Saves::new(files).load("slot", &mut engine).unwrap_err();
    let place = (error.file(), error.object(), error.type_name(), error.field());
    assert_eq!(place, (Some("slot.json"), Some("/walker"), Some("Health"), Some("hp")));
    assert_eq!(FullCopy::of(&engine), before);
    Ok(())
}

#[test]
fn checking_all_saves_finds_one_that_no_longer_wires() -> Outcome {
    let saves = saves();
    let mut engine = Engine::builder().with(Team { color: 1 }).build()?;
    engine.spawn(engine.root(), GameObject::new("flag").with(Banner::default()))?;
    saves.save("old", &engine)?;
    assert_eq!(saves.check_all(Engine::new()?)?, 1);

    let files = MemoryStorage::new();
    files.write("old.json", json_without_globals(&engine)?.as_bytes())?;
    let error = Saves::new(files).check_all(Engine::new()?).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Engine, "{error}");
    assert!(error.to_string().contains("Banner.team"), "{error}");
    assert!(error.to_string().contains(&format!("restored at {}", file!())), "{error}");
    Ok(())
}

#[test]
fn a_global_that_the_save_lacks_is_as_in_a_new_engine() -> Outcome {
    let mut engine = Engine::builder().with(Team { color: 1 }).build()?;
    let without_globals = Snapshot::from_json(&json_without_globals(&engine)?)?;
    engine.register_global(Weather { wind: 2.0 })?;
    let (score, team) = (engine.global::<Score>()?, engine.global::<Team>()?);
    (score.borrow_mut().points, team.borrow_mut().color) = (5, 5);

    engine.restore(&without_globals)?;
    assert_eq!((score.borrow().points, team.borrow().color), (0, 1));
    assert!(engine.global::<Audio>()?.borrow().weather.is_none());
    Ok(())
}

#[test]
fn an_upgrade_adds_what_old_saves_lack() -> Outcome {
    let saves = saves().with_upgrade(|draft| {
        for walker in draft.objects_with::<Walker>() {
            draft.attach(walker, Team { color: 3 });
        }
    });
    let mut engine = Engine::new()?;
    let id = engine.spawn(engine.root(), walker(engine.root()))?;
    let later = reloaded(&saves.with_limits(memento::Limits::default()), &engine)?;
    assert_eq!(later.get::<Walker>(id)?.borrow().team.as_ref().unwrap().borrow().color, 3);
    Ok(())
}

#[test]
fn settings_are_saved_apart() -> Outcome {
    let (saves, engine) = (saves(), Engine::new()?);
    engine.global::<Settings>()?.borrow_mut().volume = 4;
    saves.save("settings", &*engine.global::<Settings>()?.borrow())?;

    let settings = reloaded(&saves, &engine)?;
    let settings = settings.global::<Settings>()?;
    assert_eq!(settings.borrow().volume, 0);
    saves.load("settings", &mut *settings.borrow_mut())?;
    assert_eq!(settings.borrow().volume, 4);
    Ok(())
}
