//! Whole engines in files.

use di_core::prelude::*;
use memento::prelude::*;
use memento::{Error, ErrorKind, Format, Header, Limits, LoadOptions};

use crate::scene::{Crier, Health, Journal, Settings, Volume, crier, scene};
use crate::support::{FORMATS, encode, refusal};

fn loaded(file: impl AsRef<[u8]>) -> Result<Engine, Error> {
    let mut engine = Engine::new()?;
    engine.restore(&Snapshot::from_bytes(file.as_ref())?)?;
    Ok(engine)
}

fn reloaded(engine: &Engine, format: Format) -> Engine {
    loaded(encode(&engine.snapshot().unwrap(), format)).unwrap()
}

#[track_caller]
fn assert_same(left: &Engine, right: &Engine) {
    let (left, right) = (left.snapshot().unwrap(), right.snapshot().unwrap());
    assert!(left.checksum() == right.checksum(), "{}", left.diff(&right));
}

fn file_of(objects: &str) -> String {
    format!(
        "{{\"$memento\": 1, \"type\": \"Engine\", \"data\": {{\"next_id\": 9, \"objects\": [\n{objects}]}}}}"
    )
}

#[test]
fn a_loaded_engine_plays_on_as_the_first_would() {
    for format in FORMATS {
        let mut first = scene();
        let mut second = reloaded(&first, format);
        let ids = [&mut first, &mut second]
            .map(|engine| engine.spawn(engine.root(), crier("crow")).unwrap());
        assert_eq!(ids[0], ids[1]);
        first.update(1.0).unwrap();
        second.update(1.0).unwrap();
        assert_eq!(
            second.global::<Journal>().unwrap().borrow().lines[3..],
            ["rat", "wolf", "bat", "crow"]
        );
        assert_same(&first, &second);
    }
}

#[test]
fn a_reference_to_a_later_object_holds() {
    let engine = reloaded(&scene(), Format::Json);
    let rat = engine.get::<Crier>(engine.find("cave/rat").unwrap()).unwrap();
    assert_eq!(Some(rat.borrow().target), engine.find("cave/bat"));
    assert!(rat.borrow().health.is_alive());
}

#[test]
fn a_file_of_each_format_version_loads() {
    let json = include_str!("../saves/format-1.json");
    for file in [
        json.as_bytes(),
        include_bytes!("../saves/format-1.sav"),
        include_bytes!("../saves/format-1-lz4.sav"),
    ] {
        assert_same(&loaded(file).unwrap(), &scene());
    }
    assert!(scene().snapshot().unwrap().to_json().unwrap().lines().eq(json.lines()));
}

#[test]
fn the_order_of_keys_does_not_matter() {
    fn reversed(value: &serde_json::Value) -> String {
        let join = |parts: Vec<String>| parts.join(",\r\n");
        match value {
            serde_json::Value::Array(items) => {
                format!("[{}]", join(items.iter().map(reversed).collect()))
            }
            serde_json::Value::Object(map) => {
                format!(
                    "{{{}}}",
                    join(
                        map.iter()
                            .rev()
                            .map(|(key, value)| format!("{key:?}:{}", reversed(value)))
                            .collect()
                    )
                )
            }
            scalar => scalar.to_string(),
        }
    }

    let value: serde_json::Value =
        serde_json::from_str(&scene().snapshot().unwrap().to_json().unwrap()).unwrap();
    assert_same(&loaded(value.to_string()).unwrap(), &scene());
    assert_same(&loaded(reversed(&value)).unwrap(), &scene());
}

#[test]
fn random_trees_come_back_equal_and_update_in_the_same_order() {
    for (seed, format) in (0..60).zip(FORMATS.into_iter().cycle()) {
        let (mut rng, mut engine) = (fastrand::Rng::with_seed(seed), Engine::new().unwrap());
        let mut ids = vec![engine.root()];
        for step in 0..40 {
            let (id, other) = (ids[rng.usize(..ids.len())], ids[rng.usize(..ids.len())]);
            // Some of these are refused, which changes nothing.
            let _ = match rng.u8(..9) {
                0 => engine.destroy(id),
                1 => engine.set_parent(id, other),
                2 => engine.set_paused(id, rng.bool()),
                3 => engine.attach(
                    id,
                    Crier { cry: format!("cry {step}"), target: other, ..Crier::default() },
                ),
                _ => engine.spawn(id, crier(&step.to_string())).map(|id| ids.push(id)),
            };
        }
        let mut copy = reloaded(&engine, format);
        engine.update(1.0).unwrap();
        copy.update(1.0).unwrap();
        assert_same(&engine, &copy);
    }
}

#[test]
fn a_tree_of_any_depth_comes_back_equal() {
    let mut engine = Engine::new().unwrap();
    (0..20_000)
        .fold(engine.root(), |parent, _| engine.spawn(parent, GameObject::new("link")).unwrap());
    FORMATS.into_iter().for_each(|format| assert_same(&engine, &reloaded(&engine, format)));
}

#[test]
fn every_truncation_of_an_engine_is_damage() {
    for format in FORMATS {
        let file = encode(&scene().snapshot().unwrap(), format);
        (1..file.len())
            .for_each(|len| assert_eq!(refusal::<Engine>(&file[..len]).kind(), ErrorKind::Damaged));
    }
}

#[test]
fn a_wrong_value_is_reported_with_its_object_type_field_and_line() {
    let error = refusal::<Engine>(file_of(
        r#"{"id": 1},
           {"id": 2, "parent": 1, "name": "cave"},
           {"values": [{"Health": {"hp": "full"}}], "id": 3, "parent": 2, "name": "rat"}"#,
    ));
    assert_eq!(
        error.to_string(),
        "line 4: `Health.hp` on /cave/rat: expected f32, found string \"full\""
    );
    assert_eq!(
        (error.object(), error.type_name(), error.field()),
        (Some("/cave/rat"), Some("Health"), Some("hp"))
    );
}

#[test]
fn an_unknown_key_of_an_object_is_refused() {
    let error = refusal::<Engine>(file_of(r#"{"id": 1}, {"id": 2, "parent": 1, "activ": false}"#));
    assert_eq!((error.field(), error.line()), (Some("objects[1].activ"), Some(2)));
    let error =
        refusal::<Engine>(file_of(r#"{"id": 1, "values": [{"Health": {"hp": 1}, "Volume": 1}]}"#));
    assert!(error.to_string().contains("the name of one type"), "{error}");
}

#[test]
fn what_is_not_a_tree_is_refused() {
    for objects in [
        "",
        r#"{"id": 2, "parent": 1}"#,
        r#"{"id": 1}, {"id": 2}"#,
        r#"{"id": 1}, {"id": 2, "parent": 7}"#,
        r#"{"id": 1}, {"id": 2, "parent": 2}"#,
        r#"{"id": 1}, {"id": 2, "parent": 3}, {"id": 3, "parent": 2}"#,
        r#"{"id": 1}, {"id": 2, "parent": 1}, {"id": 2, "parent": 1}"#,
        r#"{"id": 1}, {"id": 9, "parent": 1}"#,
        r#"{"id": 1}, {"id": 0, "parent": 1}"#,
        r#"{"id": 1}, {"id": 18446744073709551615, "parent": 1}"#,
    ] {
        assert_eq!(refusal::<Engine>(file_of(objects)).kind(), ErrorKind::Damaged, "{objects}");
    }
}

#[test]
fn a_large_id_costs_no_memory() {
    let file = file_of(r#"{"id": 1}, {"id": 200000000000000, "parent": 1, "name": "far"}"#);
    let mut engine = loaded(file.replace(": 9,", ": 200000000000001,")).unwrap();
    engine.spawn(engine.find("far").unwrap(), crier("next")).unwrap();
    assert_same(&engine, &reloaded(&engine, Format::Binary));
    assert_eq!(
        refusal::<Engine>(file.replace(": 9,", ": 18446744073709551615,")).kind(),
        ErrorKind::Damaged
    );
}

#[test]
fn the_limit_on_objects_holds_both_ways() {
    let (snapshot, limits) =
        (scene().snapshot().unwrap(), Limits { max_objects: 3, ..Limits::default() });
    let saving = snapshot.encode(Format::Json, &Header::default(), &limits).unwrap_err();
    let loading =
        Snapshot::<Engine>::decode(&encode(&snapshot, Format::Json), &LoadOptions::new(limits))
            .unwrap_err();
    assert_eq!([saving.kind(), loading.kind()], [ErrorKind::TooLarge; 2]);
}

memento::removed_type!("Jetpack");

#[test]
fn a_type_that_is_gone_loads_only_if_the_game_says_so() {
    let with = |value: &str| {
        file_of(&format!(
            r#"{{"id": 1}}, {{"id": 2, "parent": 1, "name": "hero", "values": [{value}]}}"#
        ))
    };
    assert!(loaded(with(r#"{"Jetpack": {"fuel": 1}}"#)).unwrap().find("hero").is_some());
    assert_eq!(
        loaded(with(r#"{"Channel": {"$version": 2, "$value": 1}}"#))
            .unwrap()
            .all::<Volume>()
            .count(),
        1
    );

    let error = refusal::<Engine>(with(r#"{"Glider": {}}"#));
    assert_eq!(
        (error.object(), error.type_name(), error.line()),
        (Some("/hero"), Some("Glider"), Some(2))
    );
    assert!(error.to_string().contains(r#"removed_type!("Glider")"#), "{error}");
}

#[test]
fn a_name_in_the_wrong_case_is_pointed_out() {
    let error = refusal::<Engine>(file_of(r#"{"id": 1, "values": [{"health": {"hp": 1}}]}"#));
    assert!(error.to_string().ends_with("did you mean `Health`?"), "{error}");
}

#[test]
fn a_newer_version_outranks_a_misfit_that_comes_before_it() {
    let error = refusal::<Engine>(file_of(
        r#"{"id": 1, "values": [{"Health": {"hp": 1, "shield": 2}}, {"Glider": {}}]},
        {"id": 2, "parent": 1, "name": "bard", "values": [{"Volume": {"$version": 3, "$value": 1}}]}"#,
    ));
    assert_eq!(
        (error.kind(), error.object(), error.type_name(), error.line()),
        (ErrorKind::NewerVersion, Some("/bard"), Some("Volume"), Some(3))
    );
}

#[test]
fn an_old_version_on_an_object_migrates() {
    let engine = loaded(file_of(r#"{"id": 1, "values": [{"Knight": {"hp": 50}}]}"#)).unwrap();
    assert_eq!(engine.get::<crate::updates::Knight>(engine.root()).unwrap().borrow().fraction, 0.5);
}

#[test]
fn an_upgrade_adds_what_an_old_save_lacks() {
    let old = file_of(
        r#"{"id": 1}, {"id": 2, "parent": 1, "name": "bard", "values": [{"Crier": {"cry": "ho", "target": 0}}]}"#,
    );
    assert_eq!(loaded(&old).err().unwrap().kind(), ErrorKind::Engine);

    let options = LoadOptions::default().with_upgrade(|draft| {
        for id in draft.objects_with::<Crier>() {
            assert!(draft.name(id) == Some("bard") && !draft.has::<Health>(id));
            draft.attach(id, Health { hp: draft.get::<Crier>(id).unwrap().cry.len() as f32 });
            assert!(draft.has::<Health>(id));
        }
    });
    let mut engine = Engine::new().unwrap();
    engine.restore(&Snapshot::decode(old.as_bytes(), &options).unwrap()).unwrap();
    assert_eq!(
        engine.get::<Crier>(engine.find("bard").unwrap()).unwrap().borrow().health.borrow().hp,
        2.0
    );
}

#[test]
fn settings_stay_out_of_the_file_and_the_checksum() {
    let engine = scene();
    engine.global::<Settings>().unwrap().borrow_mut().brightness = 9;
    assert!(!engine.snapshot().unwrap().to_json().unwrap().contains("Settings"));
    assert_same(&engine, &scene());
}

#[derive(Behavior, Memento, Default)]
struct Stack<T: 'static> {
    items: Vec<T>,
    #[inject]
    health: Dep<Health>,
}

impl<T> Lifecycle for Stack<T> {}

memento::register!(Stack<u8>, was = "Pile<u8>");

#[test]
fn a_generic_behavior_is_saved_once_it_is_registered() {
    let mut engine = Engine::new().unwrap();
    let id = engine
        .spawn(engine.root(), crier("mule").with(Stack { items: vec![1_u8], ..Stack::default() }))
        .unwrap();
    let json = engine.snapshot().unwrap().to_json().unwrap();
    let copy = loaded(json.replace("Stack<u8>", "Pile<u8>")).unwrap();
    assert!(
        json.contains("\"Stack<u8>\"")
            && copy.get::<Stack<u8>>(id).unwrap().borrow().health.is_alive()
    );

    engine.attach(id, Stack::<u16>::default()).unwrap();
    assert!(engine.snapshot().unwrap_err().to_string().contains("memento::register!(Stack<u16>)"));
}

#[test]
fn a_value_that_cannot_be_saved_is_refused_with_its_object() {
    let mut engine = scene();
    engine.register(engine.find("cave/bat").unwrap(), crate::updates::Twin).unwrap();
    let error = engine.snapshot().unwrap().to_bytes().unwrap_err();
    assert_eq!((error.kind(), error.object()), (ErrorKind::DuplicateName, Some("/cave/bat")));
    assert_eq!(
        refusal::<Engine>(file_of(r#"{"id": 1, "values": [{"Twin": {}}]}"#)).kind(),
        ErrorKind::DuplicateName
    );
}
