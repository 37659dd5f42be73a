//! Saving, loading, naming and deleting.

use std::collections::HashMap;

use memento::prelude::*;
use memento::{ErrorKind, Format, Limits, MemoryStorage};
use saves_tests::Ledger;

use crate::support::*;

#[test]
fn awkward_values_come_back_equal_in_every_format() -> Outcome {
    #[derive(Memento, Default)]
    struct Awkward {
        floats: Vec<f64>,
        far: Option<f32>,
        seed: u64,
        tiles: HashMap<(i32, i32), String>,
    }
    let floats = vec![f64::NAN, f64::NEG_INFINITY, -0.0, 0.1 + 0.2, 2.225_073_858_507_201e-308];
    let tiles = HashMap::from([((0, -1), "wall".into()), ((7, 7), "door".into())]);
    let saved = Awkward { floats, far: Some(f32::INFINITY), seed: u64::MAX, tiles };
    let bits = |value: &Awkward| value.floats.iter().map(|f| f.to_bits()).collect::<Vec<_>>();
    for format in FORMATS {
        let saves = Folder::in_format(format);
        saves.save("slot", &saved)?;
        let mut loaded = Awkward::default();
        saves.load("slot", &mut loaded)?;
        assert_eq!(bits(&loaded), bits(&saved));
        assert_eq!((loaded.far, loaded.seed, &loaded.tiles), (saved.far, saved.seed, &saved.tiles));
    }
    Ok(())
}

#[test]
fn the_same_state_gives_the_same_file() -> Outcome {
    let saves = Folder::new();
    saves.save("a", &player(1))?;
    saves.save("b", &player(1))?;
    assert_eq!(saves.files(), ["a.json", "b.json"]);
    assert_eq!(saves.text("a.json"), saves.text("b.json"));
    Ok(())
}

#[test]
fn only_a_save_creates_the_folder() -> Outcome {
    let outer = Folder::new();
    let saves = Saves::at(outer.file("studio/game"));
    assert_eq!(Ledger::load(&saves).unwrap_err().kind(), ErrorKind::NoSave);
    assert!(saves.list()?.is_empty());
    assert!(outer.files().is_empty());

    Ledger::save(&saves, 1)?;
    assert!(outer.file("studio/game/slot.json").is_file());
    Ok(())
}

#[test]
fn a_folder_that_cannot_be_made_is_an_io_error() {
    let outer = Folder::new();
    outer.put("taken", "a file");
    let error = Ledger::save(&Saves::at(outer.file("taken/saves")), 1).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
    assert_says(&error, &["taken", "could not write"]);
    assert!(std::error::Error::source(&error).is_some_and(|cause| cause.is::<std::io::Error>()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_saves_in_the_users_data_folder() -> Outcome {
    let home = Folder::new();
    let mut writer = std::process::Command::new(WRITER);
    writer.args(["game:Moon Miner", "1", "1"]).env("HOME", home.path());
    writer.env_remove("XDG_DATA_HOME").output()?;
    assert_eq!(home.number_in(".local/share/Moon Miner/saves/slot.json"), 1);
    writer.env("XDG_DATA_HOME", home.file("data")).output()?;
    assert_eq!(home.number_in("data/Moon Miner/saves/slot.json"), 1);

    assert_eq!(Saves::for_game("../other").unwrap_err().kind(), ErrorKind::BadSlotName);
    Ok(())
}

#[test]
fn a_name_that_could_leave_the_folder_is_refused_by_every_call() {
    let outer = Folder::new();
    let saves = Saves::at(outer.file("saves"));
    let long = "x".repeat(201);
    let paths =
        ["../x", "a/b", "a\\b", "..", "C:x", "", ".lock", "a.", "a ", "a\0b", "a\nb", &long];
    for name in paths.into_iter().chain(["CON", "nul.old", "Com1", "LPT²"]) {
        let errors = [
            saves.save(name, &player(1)).err(),
            saves.load(name, &mut player(1)).err(),
            saves.recover(name, &mut player(1)).err(),
            saves.read::<Player>(name).err(),
            saves.delete(name).err(),
        ];
        assert_eq!(
            errors.map(|e| e.map(|e| e.kind())),
            [Some(ErrorKind::BadSlotName); 5],
            "{name}"
        );
    }
    assert!(outer.files().is_empty());
}

#[test]
fn accents_spaces_and_dots_are_fine_in_a_name() -> Outcome {
    let saves = Folder::new();
    let long = "é".repeat(100);
    let names = ["Zoë à la plage", "a", "a.bak1", "a.json", "console", &long, "セーブ 1"];
    for _ in 0..2 {
        (0..).zip(names).try_for_each(|(gold, name)| saves.save(name, &player(gold)))?;
    }
    for (gold, name) in (0..).zip(names) {
        let mut loaded = Player::default();
        saves.load(name, &mut loaded)?;
        assert_eq!(loaded, player(gold));
    }
    assert!(saves.list()?.iter().map(|slot| slot.name()).eq(names));
    Ok(())
}

#[test]
fn deleting_takes_the_backups_too_and_nothing_else() -> Outcome {
    let saves = Folder::new();
    let generous = saves.clone().with_backups(8);
    (1..10).try_for_each(|number| Ledger::save(&generous, number))?;
    saves.cut_short("slot.json");
    Ledger::save(&saves, 10)?;
    saves.save("slot2", &player(1))?;

    saves.delete("slot")?;
    saves.delete("slot")?;
    assert_eq!(saves.files(), ["slot2.json"]);
    Ok(())
}

#[test]
fn a_game_may_change_its_format() -> Outcome {
    let json = Folder::after_saves(1);
    let binary = json.clone().with_format(Format::Compressed);
    assert_eq!(Ledger::load(&binary)?, 1);

    Ledger::save(&binary, 2)?;
    assert_eq!(json.files(), ["slot.bak1", "slot.sav"]);
    assert_eq!((Ledger::load(&json)?, json.number_in("slot.bak1")), (2, 1));
    Ok(())
}

#[test]
fn a_snapshot_is_written_and_read_on_other_threads() -> Outcome {
    let saves = Saves::new(MemoryStorage::new());
    let (writer, snapshot) = (saves.clone(), player(5).snapshot());
    std::thread::spawn(move || writer.write("auto", &snapshot)).join().unwrap()?;

    let mut loaded = Player::default();
    loaded.restore(&std::thread::spawn(move || saves.read("auto")).join().unwrap()?);
    assert_eq!(loaded, player(5));
    Ok(())
}

#[test]
fn a_save_past_the_limit_is_refused_and_the_old_one_stands() -> Outcome {
    let folder = Folder::after_saves(1);
    let strict = folder.clone().with_limits(Limits { max_bytes: 400, ..Limits::default() });
    assert_eq!(Ledger::save(&strict, 2).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(Ledger::load(&strict).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!((Ledger::load(&folder)?, folder.files().len()), (1, 1));

    strict.save("slot", &player(1))?;
    assert_eq!(folder.number_in("slot.rejected1"), 1);
    Ok(())
}

#[test]
fn a_huge_file_is_refused_without_being_read() -> Outcome {
    let saves = Folder::new();
    std::fs::File::create(saves.file("slot.json"))?.set_len(300 << 20)?;
    let error = Ledger::load(&saves).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
    assert_says(error, &["slot.json"]);
    Ok(())
}

#[test]
fn a_file_too_large_to_copy_stands_until_it_is_moved_away() -> Outcome {
    let (saves, size) = (Folder::new(), (1 << 30) + 1);
    std::fs::File::create(saves.file("slot.json"))?.set_len(size)?;
    assert_says(Ledger::save(&saves, 1).unwrap_err(), &["slot.json", "1 GiB", "move that file"]);
    assert_eq!(std::fs::metadata(saves.file("slot.json"))?.len(), size);

    std::fs::rename(saves.file("slot.json"), saves.file("huge"))?;
    Ledger::save(&saves, 1)?;
    assert_eq!(Ledger::load(&saves)?, 1);
    Ok(())
}

#[test]
fn one_line_checks_that_every_save_still_loads() -> Outcome {
    let saves = Folder::new();
    assert_eq!(saves.check_all(player(0)).unwrap_err().kind(), ErrorKind::NoSave);

    saves.save("new", &player(1))?;
    saves.clone().with_format(Format::Binary).save("packed", &player(2))?;
    assert_eq!(saves.check_all(player(0))?, 2);

    saves.put("old.json", r#"{"name": "Al", "coins": 3}"#);
    saves.cut_short("packed.sav");
    let error = saves.check_all(player(0)).unwrap_err();
    assert_says(error, &["2 of 3 saves", "old.json", "coins", "packed.sav"]);
    Ok(())
}
