//! Files in memory.

use std::collections::HashMap;
use std::fmt;
use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::{Storage, StoredFile, now};
use crate::sort::sorted_indexes;

/// A [`Storage`] that lasts as long as the program, for tests. Clones share their files.
#[derive(Clone, Default)]
pub struct MemoryStorage {
    files: Arc<Mutex<HashMap<String, MemoryFile>>>,
    writer: Arc<Mutex<()>>,
}

struct MemoryFile {
    bytes: Arc<[u8]>,
    modified: Option<SystemTime>,
}

impl MemoryStorage {
    /// A storage with no files.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Storage for MemoryStorage {
    fn open(&self, file: &str) -> io::Result<Box<dyn Read + '_>> {
        let bytes = lock(&self.files).get(file).ok_or(io::ErrorKind::NotFound)?.bytes.clone();
        Ok(Box::new(Cursor::new(bytes)))
    }

    fn write(&self, file: &str, bytes: &[u8]) -> io::Result<()> {
        let written = MemoryFile { bytes: bytes.into(), modified: now() };
        lock(&self.files).insert(file.to_owned(), written);
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let mut files = lock(&self.files);
        let file = files.remove(from).ok_or(io::ErrorKind::NotFound)?;
        files.insert(to.to_owned(), file);
        Ok(())
    }

    fn remove(&self, file: &str) -> io::Result<()> {
        lock(&self.files).remove(file).ok_or(io::ErrorKind::NotFound)?;
        Ok(())
    }

    fn list(&self) -> io::Result<Vec<StoredFile>> {
        let entry = |(name, file): (&String, &MemoryFile)| StoredFile {
            name: name.clone(),
            size: file.bytes.len() as u64,
            modified: file.modified,
        };
        let files: Vec<StoredFile> = lock(&self.files).iter().map(entry).collect();
        // By name, so that no test depends on hash order.
        let order = sorted_indexes(files.len(), &|a, b| files[a].name.cmp(&files[b].name));
        Ok(order.into_iter().map(|index| files[index].clone()).collect())
    }

    fn exclusively(&self, work: &mut dyn FnMut()) -> io::Result<()> {
        let _turn = lock(&self.writer);
        work();
        Ok(())
    }
}

impl fmt::Debug for MemoryStorage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> =
            self.list().unwrap_or_default().into_iter().map(|file| file.name).collect();
        f.debug_tuple("MemoryStorage").field(&names).finish()
    }
}

/// Every change is one step, so the files are whole even after a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
