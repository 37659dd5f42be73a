//! Where save files live.

mod folder;
mod memory;

use std::io::{self, Read};
use std::time::SystemTime;

pub use folder::FolderStorage;
pub use memory::MemoryStorage;

/// A flat set of named files, on which [`Saves`](crate::Saves) builds slots and backups.
///
/// Implement it to keep saves in a browser, on a console or in the cloud. A file's name is never a
/// path. A file that does not exist is an error of the kind [`io::ErrorKind::NotFound`].
///
/// `write`, `rename` and `remove` are only called from inside [`exclusively`](Self::exclusively).
/// `open` and `list` may be called at any time, from any thread.
pub trait Storage: Send + Sync + 'static {
    /// Opens a file, to read it from its start.
    fn open(&self, file: &str) -> io::Result<Box<dyn Read + '_>>;

    /// Creates or replaces a file. After a failure or a crash, the file holds all of its old bytes
    /// or all of the new ones.
    fn write(&self, file: &str, bytes: &[u8]) -> io::Result<()>;

    /// Renames a file, and replaces any file of the new name. It need not be atomic: a save
    /// never depends on it.
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;

    /// Removes a file.
    fn remove(&self, file: &str) -> io::Result<()>;

    /// Every file, in any order.
    fn list(&self) -> io::Result<Vec<StoredFile>>;

    /// Runs `work` once, while nobody else changes these files. A storage that only one thread
    /// can reach just calls it.
    fn exclusively(&self, work: &mut dyn FnMut()) -> io::Result<()>;

    /// How an error message names a file.
    fn describe(&self, file: &str) -> String {
        file.to_owned()
    }
}

/// One entry of [`Storage::list`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredFile {
    /// The name that opens it.
    pub name: String,
    /// Its length in bytes.
    pub size: u64,
    /// When it was last written, if the storage has a clock.
    pub modified: Option<SystemTime>,
}

/// Turns "not found" into `None`.
pub(crate) fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// The time, except in a browser, where asking for it panics.
pub(crate) fn now() -> Option<SystemTime> {
    (!cfg!(all(target_family = "wasm", target_os = "unknown"))).then(SystemTime::now)
}
