//! What a menu of slots shows.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use memento::prelude::*;
use memento::{ErrorKind, MemoryStorage, Storage};
use saves_tests::Ledger;

use crate::faults::Watched;
use crate::support::*;

#[derive(Memento, Debug, PartialEq)]
struct Progress {
    level: String,
    minutes: u32,
}

fn progress(minutes: u32) -> Progress {
    Progress { level: "Crypt".into(), minutes }
}

#[test]
fn a_slot_has_a_name_a_time_a_size_and_a_summary() -> Outcome {
    for format in FORMATS {
        let saves = Folder::in_format(format);
        saves.save("b", &player(1))?;
        saves.save_with_summary("a", &Ledger::numbered(1), &progress(5))?;
        saves.write_with_summary("a", &Ledger::numbered(2).snapshot(), &progress(9))?;
        saves.put("notes.txt", "not a save");
        std::fs::create_dir(saves.file("folder.json"))?;

        let [a, b] = &saves.list()?[..] else { panic!("{:?}", saves.list()) };
        assert_eq!((a.name(), a.summary()?), ("a", Some(progress(9))));
        assert_eq!((b.name(), b.summary::<Progress>()?), ("b", None));
        assert_eq!(a.size(), saves.file(&format!("a.{}", format.extension())).metadata()?.len());
        for slot in [a, b] {
            assert!(slot.damage().is_none());
            assert!(slot.saved_at().unwrap() > SystemTime::now() - Duration::from_secs(3600));
        }
        assert_eq!(a.summary::<Player>().unwrap_err().kind(), ErrorKind::Mismatch);
    }
    Ok(())
}

#[test]
fn the_time_of_a_save_with_a_summary_survives_copying() -> Outcome {
    let saves = Folder::new();
    saves.save_with_summary("a", &player(1), &progress(1))?;
    let saved_at = saves.list()?[0].saved_at();
    let file = std::fs::File::options().write(true).open(saves.file("a.json"))?;
    file.set_modified(SystemTime::UNIX_EPOCH)?;
    assert_eq!(saves.list()?[0].saved_at(), saved_at);
    Ok(())
}

#[test]
fn a_summary_may_be_as_large_as_a_thumbnail() -> Outcome {
    for format in FORMATS {
        let saves = Folder::in_format(format);
        let large = Progress { level: "x".repeat(50_000), minutes: 1 };
        saves.save_with_summary("a", &player(1), &large)?;
        let slot = &saves.list()?[0];
        assert_eq!(slot.summary()?, Some(large));
        assert!(slot.saved_at().is_some());
    }
    Ok(())
}

#[test]
fn a_damaged_slot_is_listed_as_damaged() -> Outcome {
    for format in FORMATS {
        let saves = Folder::in_format(format);
        saves.save_with_summary("cut", &Ledger::numbered(6), &progress(5))?;
        saves.cut_short(&format!("cut.{}", format.extension()));
        saves.put("empty.json", "");
        saves.save("good", &player(1))?;
        saves.put("zeros.sav", [0; 100]);

        let slots = saves.list()?;
        let kinds: Vec<_> = slots.iter().map(|slot| slot.damage().map(|e| e.kind())).collect();
        let damaged = Some(ErrorKind::Damaged);
        assert_eq!(kinds, [damaged, Some(ErrorKind::Empty), None, damaged]);
    }
    Ok(())
}

#[test]
fn listing_a_thousand_slots_reads_only_the_start_of_each() -> Outcome {
    let files = MemoryStorage::new();
    let world = Player { name: "x".repeat(100_000), gold: 1 };
    Saves::new(files.clone()).save_with_summary("0", &world, &progress(3))?;
    let mut bytes = Vec::new();
    files.open("0.json")?.read_to_end(&mut bytes)?;
    (1..1000).try_for_each(|number| files.write(&format!("{number}.json"), &bytes))?;

    let bytes_read = Arc::new(AtomicUsize::new(0));
    let watched = Watched { files, bytes_read: bytes_read.clone(), ..Watched::default() };
    let slots = Saves::new(watched).list()?;
    assert_eq!(slots.len(), 1000);
    for slot in slots {
        assert_eq!(slot.summary()?, Some(progress(3)));
    }
    assert!(bytes_read.load(Relaxed) <= 1000 * 4096);
    Ok(())
}
