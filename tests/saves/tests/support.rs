use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use memento::Format;
use memento::prelude::*;
use saves_tests::Ledger;
use tempfile::TempDir;

pub type Outcome = Result<(), Box<dyn std::error::Error>>;

pub const FORMATS: [Format; 3] = [Format::Json, Format::Binary, Format::Compressed];
pub const WRITER: &str = env!("CARGO_BIN_EXE_writer");

#[derive(Memento, Default, Debug, PartialEq)]
pub struct Player {
    pub name: String,
    pub gold: u32,
}

pub fn player(gold: u32) -> Player {
    Player { name: "Zoë".into(), gold }
}

/// Saves in a folder that is removed afterwards.
pub struct Folder {
    saves: Saves,
    folder: TempDir,
}

impl Folder {
    pub fn new() -> Self {
        Self::in_format(Format::Json)
    }

    pub fn in_format(format: Format) -> Self {
        let folder = TempDir::new().unwrap();
        Self { saves: Saves::at(folder.path()).with_format(format), folder }
    }

    /// With the ledgers `1..=count` saved in turn.
    pub fn after_saves(count: u64) -> Self {
        let folder = Self::new();
        (1..=count).for_each(|number| Ledger::save(&folder, number).unwrap());
        folder
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.file(name), bytes).unwrap();
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.file(name)).unwrap()
    }

    pub fn cut_short(&self, name: &str) {
        let bytes = fs::read(self.file(name)).unwrap();
        self.put(name, &bytes[..bytes.len() - 5]);
    }

    /// The names of its files, but for the lock.
    pub fn files(&self) -> Vec<String> {
        let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string();
        let mut names: Vec<_> = fs::read_dir(self.path()).unwrap().flat_map(name).collect();
        names.retain(|name| name != ".lock");
        names.sort();
        names
    }

    /// The number of the ledger in one file.
    pub fn number_in(&self, name: &str) -> u64 {
        let mut ledger = Ledger::default();
        ledger.restore(&Snapshot::from_json(&self.text(name)).unwrap());
        ledger.number()
    }
}

impl Deref for Folder {
    type Target = Saves;

    fn deref(&self) -> &Saves {
        &self.saves
    }
}

#[track_caller]
pub fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "expected {parts:?} in:\n{message}");
}
