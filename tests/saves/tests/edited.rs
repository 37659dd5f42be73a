//! Files that another program, another version or a person wrote.

use memento::ErrorKind;
use memento::prelude::*;

use crate::support::*;

#[test]
#[allow(non_snake_case)]
fn a_file_from_unitys_json_utility_loads() -> Outcome {
    #[derive(Memento, Default)]
    struct Hero {
        _title: String,
        _maxRank: i32,
        _stamina: f32,
    }
    let saves = Folder::new();
    let text = "{\n    \"_title\": \"Åsa\",\n    \"_maxRank\": 9,\n    \"_stamina\": 0.10000000149011612\n}";
    saves.put("hero.json", text);
    let mut hero = Hero::default();
    saves.load("hero", &mut hero)?;
    assert_eq!((&*hero._title, hero._maxRank, hero._stamina), ("Åsa", 9, 0.1));
    assert!(saves.list()?[0].damage().is_none());
    Ok(())
}

#[test]
fn a_file_from_notepad_loads_lists_and_backs_up_like_any_other() -> Outcome {
    let saves = Folder::new();
    saves.save_with_summary("slot", &player(7), &player(8))?;
    // serde_json sorts the keys.
    let sorted: serde_json::Value = serde_json::from_str(&saves.text("slot.json"))?;
    let edited = format!("\u{feff}{sorted:#}\n").replace('\n', "\r\n");
    saves.put("slot.json", &edited);

    let mut loaded = Player::default();
    saves.load("slot", &mut loaded)?;
    assert_eq!(loaded, player(7));
    let slot = &saves.list()?[0];
    assert!(slot.damage().is_none());
    assert_eq!(slot.summary()?, Some(player(8)));

    saves.save("slot", &player(9))?;
    assert_eq!(saves.text("slot.bak1"), edited);
    Ok(())
}

#[test]
fn no_save_an_empty_file_and_a_damaged_one_are_told_apart() -> Outcome {
    let saves = Folder::new();
    saves.put("empty.json", "");
    saves.save("damaged", &player(1))?;
    saves.cut_short("damaged.json");

    let failure = |slot| saves.load(slot, &mut player(0)).unwrap_err();
    let kinds = ["none", "empty", "damaged"].map(|slot| failure(slot).kind());
    assert_eq!(kinds, [ErrorKind::NoSave, ErrorKind::Empty, ErrorKind::Damaged]);
    assert_says(failure("empty"), &["empty.json", "is empty"]);
    Ok(())
}

#[test]
fn one_wrong_value_is_named_and_nothing_changes() -> Outcome {
    let saves = Folder::new();
    saves.save("slot", &Player { name: "Al".into(), gold: 77 })?;
    let edited = saves.text("slot.json").replace("77", "\"lots\"");
    saves.put("slot.json", &edited);

    let mut running = player(1);
    let error = saves.load("slot", &mut running).unwrap_err();
    assert_eq!((error.kind(), error.field()), (ErrorKind::Mismatch, Some("gold")));
    assert_eq!(error.file(), saves.file("slot.json").to_str());
    assert_eq!((running, saves.text("slot.json")), (player(1), edited));
    Ok(())
}

#[test]
fn a_file_names_a_type_without_its_module() -> Outcome {
    #[derive(Memento, Default)]
    struct Wanderer {
        steps: u32,
    }
    let saves = Folder::new();
    saves.save("slot", &Wanderer { steps: 4 })?;
    assert_says(saves.text("slot.json"), &["\"Wanderer\""]);
    assert!(!saves.text("slot.json").contains("::"));
    Ok(())
}

#[test]
fn a_save_from_a_newer_game_is_refused_and_never_lost() -> Outcome {
    let saves = Folder::new();
    saves.save("slot", &player(1))?;
    saves.save("slot", &player(2))?;
    let mut newer: serde_json::Value = serde_json::from_str(&saves.text("slot.json"))?;
    newer["data"] = serde_json::json!({"$version": 7, "$value": newer["data"]});
    let newer = newer.to_string();
    saves.put("slot.json", &newer);

    let error = saves.recover("slot", &mut player(0)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NewerVersion);
    assert_says(error, &["Player", "version 7"]);
    assert_eq!(saves.text("slot.json"), newer);

    saves.save("slot", &player(3))?;
    assert_eq!(saves.text("slot.rejected1"), newer);
    Ok(())
}
