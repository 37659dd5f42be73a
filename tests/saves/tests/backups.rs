//! Which files become backups, and when one is used.

use memento::prelude::*;
use memento::{ErrorKind, Recovery};
use saves_tests::Ledger;

use crate::support::*;

/// The number that `recover` loads, and the file that it came from if that is a backup.
fn recover(saves: &Saves) -> Result<(u64, Option<String>), memento::Error> {
    let mut ledger = Ledger::default();
    let backup = match saves.recover("slot", &mut ledger)? {
        Recovery::Intact => None,
        Recovery::FromBackup { backup, .. } => backup.rsplit('.').next().map(String::from),
    };
    Ok((ledger.number(), backup))
}

#[test]
fn the_two_saves_before_are_kept() {
    let saves = Folder::after_saves(5);
    assert_eq!(saves.files(), ["slot.bak1", "slot.bak2", "slot.json"]);
    assert_eq!(["slot.json", "slot.bak1", "slot.bak2"].map(|f| saves.number_in(f)), [5, 4, 3]);
}

#[test]
fn the_number_of_backups_can_be_set() -> Outcome {
    for count in [0, 1, 4] {
        let folder = Folder::new();
        let saves = folder.clone().with_backups(count);
        (1..8).try_for_each(|number| Ledger::save(&saves, number))?;
        assert_eq!(folder.files().len(), 1 + usize::from(count));
    }
    Ok(())
}

#[test]
fn a_load_names_the_cause_and_the_newest_whole_backup_but_does_not_use_it() {
    let saves = Folder::after_saves(3);
    saves.cut_short("slot.json");
    saves.cut_short("slot.bak1");
    let mut running = Ledger::numbered(9);
    let error = saves.load("slot", &mut running).unwrap_err();

    assert_eq!((error.kind(), running.number()), (ErrorKind::Damaged, 9));
    assert_eq!(error.backup(), saves.file("slot.bak2").to_str());
    assert_says(error, &["slot.json", "slot.bak2", "recover"]);
}

#[test]
fn recover_takes_the_newest_file_that_loads_and_says_which() -> Outcome {
    let saves = Folder::after_saves(3);
    assert_eq!(recover(&saves)?, (3, None));
    saves.put("slot.json", "");
    assert_eq!(recover(&saves)?, (2, Some("bak1".into())));
    assert_says(saves.recover("slot", &mut Ledger::default())?, &["slot.bak1", "is empty"]);
    saves.put("slot.bak1", r#"{"number": "two"}"#);
    assert_eq!(recover(&saves)?, (1, Some("bak2".into())));
    saves.cut_short("slot.bak2");
    assert_eq!(recover(&saves).unwrap_err().kind(), ErrorKind::Empty);
    assert_eq!(saves.text("slot.json"), "");
    Ok(())
}

#[test]
fn recover_with_no_save_says_so() {
    assert_eq!(recover(&Folder::new()).unwrap_err().kind(), ErrorKind::NoSave);
}

#[test]
fn a_bad_file_never_pushes_a_good_backup_out() -> Outcome {
    let saves = Folder::after_saves(3);
    let bad_files = ["", "\0\0\0\0", "{\"number\": 4, \"pa", "{}", r#"{"number": "four"}"#];
    for bad in bad_files {
        saves.put("slot.json", bad);
        Ledger::save(&saves, 4)?;
        assert_eq!(["slot.json", "slot.bak1", "slot.bak2"].map(|f| saves.number_in(f)), [4, 2, 1]);
    }
    assert_eq!([1, 2, 3, 4].map(|n| saves.text(&format!("slot.rejected{n}"))), bad_files[1..]);
    saves.delete("slot")?;
    assert!(saves.files().is_empty());
    Ok(())
}

#[test]
fn files_that_were_set_aside_are_found_past_those_that_a_player_removed() -> Outcome {
    let saves = Folder::after_saves(1);
    saves.put("slot.rejected3", "third");
    saves.put("slot.json", "fourth");
    Ledger::save(&saves, 2)?;
    assert_eq!([3, 4].map(|n| saves.text(&format!("slot.rejected{n}"))), ["third", "fourth"]);
    saves.delete("slot")?;
    assert!(saves.files().is_empty());
    Ok(())
}
