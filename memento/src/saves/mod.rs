//! Named save slots.

mod name;
mod recovery;
mod shelf;
mod slot;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use etcetera::BaseStrategy;

pub use recovery::Recovery;
use shelf::Shelf;
pub use slot::Slot;

use crate::error::{Error, ErrorKind, Result};
use crate::storage::{self, FolderStorage, Storage};
use crate::{Format, Header, Limits, LoadOptions, Memento, Saveable, Snapshot, Stored, Summary};

/// Save slots for a memento or an engine. A crash at any point leaves the old save or the new one.
///
/// Clones share their storage, and any number of threads and processes may use it at once.
///
/// ```
/// use memento::prelude::*;
///
/// #[derive(Memento)]
/// struct Purse {
///     gold: u32,
/// }
///
/// let saves = Saves::new(memento::MemoryStorage::new());
/// saves.save("slot1", &Purse { gold: 40 })?;
///
/// let mut purse = Purse { gold: 0 };
/// saves.load("slot1", &mut purse)?;
/// assert_eq!(purse.gold, 40);
/// # Ok::<(), memento::Error>(())
/// ```
#[derive(Clone)]
pub struct Saves {
    shelf: Shelf,
    options: LoadOptions,
}

impl Saves {
    /// Saves in `folder`, which the first save creates. A JSON slot is `<folder>/<slot>.json`.
    pub fn at(folder: impl AsRef<Path>) -> Self {
        Self::new(FolderStorage::new(folder))
    }

    /// Saves in `<name>/saves` inside the user's data folder: `%APPDATA%` on Windows,
    /// `~/Library/Application Support` on macOS, and `$XDG_DATA_HOME` or `~/.local/share` elsewhere.
    pub fn for_game(name: &str) -> Result<Self> {
        name::check("game's folder", name)?;
        let folders = etcetera::base_strategy::choose_native_strategy().map_err(|cause| {
            Error::new(ErrorKind::Io, "this system has no data folder for the user")
                .help("name a folder with `Saves::at`, or pass a `Storage` to `Saves::new`")
                .caused_by(cause)
        })?;
        Ok(Self::at(folders.data_dir().join(name).join("saves")))
    }

    /// Saves in any storage, such as a [`MemoryStorage`](crate::MemoryStorage) or your own.
    pub fn new(storage: impl Storage) -> Self {
        let (format, limits) = Default::default();
        let shelf = Shelf { storage: Arc::new(storage), format, limits, backups: 2 };
        Self { shelf, options: LoadOptions::new(limits) }
    }

    /// Writes this format, where the default is JSON. Slots of every format still load.
    #[must_use]
    pub fn with_format(mut self, format: Format) -> Self {
        self.shelf.format = format;
        self
    }

    /// Keeps this many earlier saves of each slot, where the default is 2.
    #[must_use]
    pub fn with_backups(mut self, count: u8) -> Self {
        self.shelf.backups = count;
        self
    }

    /// Refuses to save or load anything past these limits.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.shelf.limits = limits;
        self.options.limits = limits;
        self
    }

    /// Runs `step` on each engine that is loaded, after decoding and before wiring, to add what
    /// older saves lack.
    #[cfg(feature = "engine")]
    #[must_use]
    pub fn with_upgrade(
        mut self,
        step: impl Fn(&mut crate::Draft<'_>) + Send + Sync + 'static,
    ) -> Self {
        self.options = self.options.with_upgrade(step);
        self
    }

    /// Saves `value` in `slot`, and returns once it is on disk. The save before becomes a backup.
    #[track_caller]
    pub fn save<T: Saveable>(&self, slot: &str, value: &T) -> Result<()> {
        self.write(slot, &value.try_snapshot()?)
    }

    /// Like [`save`](Self::save), with the time and a `summary` for a menu: see [`Slot::summary`].
    #[track_caller]
    pub fn save_with_summary<T: Saveable>(
        &self,
        slot: &str,
        value: &T,
        summary: &impl Memento,
    ) -> Result<()> {
        self.write_with_summary(slot, &value.try_snapshot()?, summary)
    }

    /// Saves a snapshot. Call it on another thread, and the frame pays only for the snapshot.
    pub fn write<T: Stored>(&self, slot: &str, snapshot: &Snapshot<T>) -> Result<()> {
        self.put(slot, snapshot, &Header::default())
    }

    /// Like [`write`](Self::write), with the time and a `summary` for a menu.
    pub fn write_with_summary<T: Stored>(
        &self,
        slot: &str,
        snapshot: &Snapshot<T>,
        summary: &impl Memento,
    ) -> Result<()> {
        let header = Header { saved_at: storage::now(), summary: Some(Summary::of(summary)?) };
        self.put(slot, snapshot, &header)
    }

    /// Loads `slot` into `value`, whole or not at all. It never falls back to a backup.
    ///
    /// A slot that was never saved is an error of the kind [`ErrorKind::NoSave`].
    #[track_caller]
    pub fn load<T: Saveable>(&self, slot: &str, value: &mut T) -> Result<()> {
        let file = self.shelf.file_of(slot)?;
        self.load_file(&file, value).map_err(|error| self.naming_backup(slot, error))
    }

    /// Reads `slot` as a snapshot, on any thread.
    pub fn read<T: Stored>(&self, slot: &str) -> Result<Snapshot<T>> {
        let file = self.shelf.file_of(slot)?;
        self.read_file(&file).map_err(|error| self.naming_backup(slot, error))
    }

    /// Loads `slot` or, failing that, its newest backup that loads, and says which. It changes no
    /// file. If nothing loads, the error is that of the slot's own file.
    ///
    /// A save from a newer version of the game stays an error: it is sound, and playing on from
    /// a backup would lose its progress.
    #[track_caller]
    pub fn recover<T: Saveable>(&self, slot: &str, value: &mut T) -> Result<Recovery> {
        name::check("slot", slot)?;
        let loaded = match self.shelf.file_of(slot) {
            Ok(file) => self.load_file(&file, value),
            Err(error) => Err(error),
        };
        let Err(cause) = loaded else { return Ok(Recovery::Intact) };
        match self.find_backup(slot, &cause, |file| self.load_file(file, value).is_ok()) {
            Some(backup) => Ok(Recovery::FromBackup { backup, cause }),
            None => Err(cause),
        }
    }

    /// Every slot, by name, damaged ones too. It reads only the start of each file.
    pub fn list(&self) -> Result<Vec<Slot>> {
        slot::list(&self.shelf)
    }

    /// Removes `slot` and its backups. Deleting a slot that does not exist does nothing.
    pub fn delete(&self, slot: &str) -> Result<()> {
        self.shelf.clear(slot)
    }

    /// Loads every slot into `scratch` in turn, and returns how many there were: a one-line test
    /// that the saves of earlier releases still load.
    ///
    /// The error lists every slot that failed, and has the kind of the first. A folder with no
    /// saves is an error too, so that a mistyped path cannot pass.
    #[track_caller]
    pub fn check_all<T: Saveable>(&self, mut scratch: T) -> Result<usize> {
        let slots = self.list()?;
        if slots.is_empty() {
            let error = Error::new(ErrorKind::NoSave, "there are no saves to check");
            return Err(self.shelf.blame("", error));
        }
        let mut failures = Vec::new();
        for slot in &slots {
            failures.extend(self.load(slot.name(), &mut scratch).err());
        }
        let Some(first) = failures.first() else { return Ok(slots.len()) };
        let mut text = format!("{} of {} saves do not load:", failures.len(), slots.len());
        text.extend((1..).zip(&failures).map(|(number, error)| format!("\n{number}. {error}")));
        Err(Error::new(first.kind(), text))
    }

    fn put<T: Stored>(&self, slot: &str, snapshot: &Snapshot<T>, header: &Header) -> Result<()> {
        let Shelf { format, limits, .. } = self.shelf;
        let bytes = snapshot.encode(format, header, &limits)?;
        let is_good = |old: &[u8]| Snapshot::<T>::decode(old, &LoadOptions::new(limits)).is_ok();
        self.shelf.put(slot, &bytes, &is_good)
    }

    fn read_file<T: Stored>(&self, file: &str) -> Result<Snapshot<T>> {
        Snapshot::decode(&self.shelf.read(file)?, &self.options)
            .map_err(|error| self.shelf.blame(file, error))
    }

    #[track_caller]
    fn load_file<T: Saveable>(&self, file: &str, value: &mut T) -> Result<()> {
        value.try_restore(&self.read_file(file)?).map_err(|error| self.shelf.blame(file, error))
    }

    fn naming_backup(&self, slot: &str, error: Error) -> Error {
        match self.find_backup(slot, &error, |file| self.shelf.verify(file).is_ok()) {
            Some(backup) => error.with_backup(backup),
            None => error,
        }
    }

    /// The newest backup that `works`, if `failure` is one that a backup should stand in for.
    fn find_backup(
        &self,
        slot: &str,
        failure: &Error,
        mut works: impl FnMut(&str) -> bool,
    ) -> Option<String> {
        if failure.kind() == ErrorKind::NewerVersion {
            return None;
        }
        let file = self.shelf.backups_of(slot).into_iter().find(|file| works(file))?;
        Some(self.shelf.storage.describe(&file))
    }
}

impl fmt::Debug for Saves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Saves")
            .field("place", &self.shelf.storage.describe(""))
            .field("format", &self.shelf.format)
            .field("backups", &self.shelf.backups)
            .finish_non_exhaustive()
    }
}
