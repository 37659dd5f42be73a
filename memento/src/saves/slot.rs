//! Slots as a menu shows them.

use std::fmt;
use std::sync::OnceLock;
use std::time::SystemTime;

use super::name;
use super::shelf::Shelf;
use crate::error::{Error, Result};
use crate::sort::sorted_indexes;
use crate::storage::StoredFile;
use crate::{Header, Memento};

/// Holds the header of a file with any ordinary summary.
const HEADER_BYTES: u64 = 4096;

/// One entry of [`Saves::list`](crate::Saves::list).
pub struct Slot {
    name: String,
    file: StoredFile,
    shelf: Shelf,
    /// What the start of the file says. A long summary or a hand edit can put the rest further on.
    start: Header,
    whole: OnceLock<Result<Header>>,
}

impl Slot {
    /// The name to load it by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// When it was saved. A save with a summary holds its own time, which survives copying. For
    /// any other this is the file's time. `None` where there is no clock, as in a browser.
    pub fn saved_at(&self) -> Option<SystemTime> {
        self.start.saved_at.or(self.file.modified)
    }

    /// The size of its file, in bytes.
    pub fn size(&self) -> u64 {
        self.file.size
    }

    /// The summary that it was [saved with](crate::Saves::save_with_summary). `None` if it has
    /// none, or if damage hides it. An error if it does not fit `S`.
    pub fn summary<S: Memento>(&self) -> Result<Option<S>> {
        let further_on = || self.whole().as_ref().ok()?.summary.as_ref();
        let summary = self.start.summary.as_ref().or_else(further_on);
        summary.map(|s| s.get().map_err(|e| self.shelf.blame(&self.file.name, e))).transpose()
    }

    /// What is wrong with the file, if it is empty, cut short, corrupt or unreadable.
    ///
    /// The first call reads the whole file, so a long menu pays only for the rows that it shows.
    /// No value is decoded: a whole file can still fail to fit the game's types.
    pub fn damage(&self) -> Option<&Error> {
        self.whole().as_ref().err()
    }

    fn whole(&self) -> &Result<Header> {
        self.whole.get_or_init(|| self.shelf.verify(&self.file.name))
    }
}

impl fmt::Debug for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Slot")
            .field("name", &self.name)
            .field("saved_at", &self.saved_at())
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}

pub(super) fn list(shelf: &Shelf) -> Result<Vec<Slot>> {
    let [own, other] = shelf.extensions();
    let files = shelf.storage.list().map_err(shelf.failed("list the saves", ""))?;
    let mut saves = Vec::new();
    for file in &files {
        let Some((name, extension)) = file.name.rsplit_once('.') else { continue };
        if (extension == own || extension == other) && name::objection(name).is_none() {
            // As in a load, the shelf's own format comes first.
            saves.push(((name, extension != own), file));
        }
    }
    let mut slots = Vec::<Slot>::new();
    for index in sorted_indexes(saves.len(), &|a, b| saves[a].0.cmp(&saves[b].0)) {
        let ((name, _), file) = saves[index];
        if slots.last().is_none_or(|last| last.name != name) {
            let bytes = shelf.read_start(&file.name, HEADER_BYTES);
            let start =
                bytes.and_then(|bytes| Header::read(&bytes, &shelf.limits)).unwrap_or_default();
            let (name, file, shelf) = (name.to_owned(), file.clone(), shelf.clone());
            slots.push(Slot { name, file, shelf, start, whole: OnceLock::new() });
        }
    }
    Ok(slots)
}
