//! A storage of the user's own, which fails at each of its operations in turn.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use memento::prelude::*;
use memento::{ErrorKind, Format, Limits, MemoryStorage, Storage, StoredFile};
use saves_tests::Ledger;

use crate::support::*;

#[derive(Clone, Default)]
pub struct Watched {
    pub files: MemoryStorage,
    /// The operations that fail, counted from 0.
    pub failing: Range<usize>,
    /// A file that there is no room for.
    pub full_at: Option<&'static str>,
    pub operations: Arc<AtomicUsize>,
    pub bytes_read: Arc<AtomicUsize>,
}

impl Watched {
    fn attempt(&self) -> io::Result<&MemoryStorage> {
        if self.failing.contains(&self.operations.fetch_add(1, Relaxed)) {
            return Err(io::Error::other("injected"));
        }
        Ok(&self.files)
    }
}

struct Counted<'a>(Box<dyn Read + 'a>, &'a AtomicUsize);

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count, Relaxed))
    }
}

impl Storage for Watched {
    fn open(&self, file: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(Counted(self.attempt()?.open(file)?, &self.bytes_read)))
    }

    fn write(&self, file: &str, bytes: &[u8]) -> io::Result<()> {
        if self.full_at == Some(file) {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.attempt()?.write(file, bytes)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.attempt()?.rename(from, to)
    }

    fn remove(&self, file: &str) -> io::Result<()> {
        self.attempt()?.remove(file)
    }

    fn list(&self) -> io::Result<Vec<StoredFile>> {
        self.attempt()?.list()
    }

    fn exclusively(&self, work: &mut dyn FnMut()) -> io::Result<()> {
        self.attempt()?.exclusively(work)
    }
}

fn after_saves(count: u64) -> MemoryStorage {
    let files = MemoryStorage::new();
    (1..=count).for_each(|number| Ledger::save(&Saves::new(files.clone()), number).unwrap());
    files
}

/// Runs `change` with each operation failing in turn: once alone, and once with all that follow,
/// as in a crash. Then `check` gets the files and the result.
fn with_every_failure(
    saves_before: u64,
    change: impl Fn(Saves) -> Result<(), memento::Error>,
    check: impl Fn(MemoryStorage, bool) -> Outcome,
) -> Outcome {
    let clean = Watched { files: after_saves(saves_before), ..Watched::default() };
    change(Saves::new(clean.clone()))?;
    let operations = clean.operations.load(Relaxed);
    assert!(operations >= 4);
    for failing in (0..operations).flat_map(|first| [first..first + 1, first..usize::MAX]) {
        let files = after_saves(saves_before);
        let result =
            change(Saves::new(Watched { files: files.clone(), failing, ..Watched::default() }));
        assert!(result.as_ref().err().is_none_or(|error| error.kind() == ErrorKind::Io));
        check(files, result.is_ok())?;
    }
    Ok(())
}

#[test]
fn a_failure_at_any_operation_leaves_the_old_save_or_the_new() -> Outcome {
    for (old, format) in (0..5).flat_map(|old| [(old, Format::Json), (old, Format::Binary)]) {
        let save = |saves: Saves| Ledger::save(&saves.with_format(format), old + 1);
        with_every_failure(old, save, |files, succeeded| {
            let saves = Saves::new(files).with_format(format);
            let found = match Ledger::load(&saves) {
                Err(error) if error.kind() == ErrorKind::NoSave => 0,
                other => other?,
            };
            assert!(found == old + 1 || (found == old && !succeeded), "{old} became {found}");
            Ledger::save(&saves, 50)?;
            assert_eq!((Ledger::load(&saves)?, saves.list()?.len()), (50, 1));
            Ok(())
        })?;
    }
    Ok(())
}

#[test]
fn a_failure_never_takes_a_save_past_the_limit_out_of_its_slot() -> Outcome {
    let size = |number| Ledger::numbered(number).snapshot().to_json().map(|text| text.len());
    let limits = Limits { max_bytes: size(6)?.midpoint(size(7)?), ..Limits::default() };
    let save = |saves: Saves| Ledger::save(&saves.with_limits(limits), 7);
    with_every_failure(6, save, |files, succeeded| {
        let saves = Saves::new(files.clone());
        if Ledger::load(&saves)? == 7 {
            files.rename("slot.rejected1", "slot.json")?;
        } else {
            assert!(!succeeded);
        }
        assert_eq!(Ledger::load(&saves)?, 6);
        Ok(())
    })
}

#[test]
fn an_interrupted_delete_never_brings_an_older_save_back() -> Outcome {
    let delete = |saves: Saves| saves.delete("slot");
    with_every_failure(3, delete, |files, succeeded| {
        let mut ledger = Ledger::default();
        match Saves::new(files.clone()).recover("slot", &mut ledger) {
            Ok(_) => assert_eq!((ledger.number(), succeeded), (3, false)),
            Err(_) => assert_eq!(files.list()?, []),
        }
        Ok(())
    })
}

#[test]
fn saves_that_keep_failing_do_not_flush_the_backups_out() -> Outcome {
    for full_at in ["slot.json", "slot.bak1"] {
        let files = after_saves(3);
        let full = Watched { files: files.clone(), full_at: Some(full_at), ..Watched::default() };
        for number in 4..10 {
            assert_says(Ledger::save(&Saves::new(full.clone()), number).unwrap_err(), &[full_at]);
        }
        let saves = Saves::new(files.clone());
        assert_eq!(Ledger::load(&saves)?, 3);
        files.rename("slot.bak2", "slot.json")?;
        assert_eq!(Ledger::load(&saves)?, 2);
    }
    Ok(())
}
