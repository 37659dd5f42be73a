//! Files in a folder, written so that a crash never leaves half of one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::{Storage, StoredFile, if_present};

/// Never removed: a writer that waits on a removed file would hold a lock that nobody else sees.
const LOCK_FILE: &str = ".lock";
/// One name serves every write, because writers take turns.
const DRAFT_FILE: &str = ".saving";

/// A [`Storage`] in one folder of the file system, which the first save creates.
///
/// Writers take turns through a lock that the system releases when its holder dies.
#[derive(Clone, Debug)]
pub struct FolderStorage {
    folder: PathBuf,
}

impl FolderStorage {
    /// Keeps files in `folder`. A relative path is resolved now, against the current directory.
    pub fn new(folder: impl AsRef<Path>) -> Self {
        // Joining "." makes the empty path, which `absolute` refuses, mean the current directory.
        let folder = Path::new(".").join(folder);
        Self { folder: std::path::absolute(&folder).unwrap_or(folder) }
    }

    /// A new folder only survives a power cut once its parent is synced too.
    fn create(&self) -> io::Result<()> {
        let missing = self.folder.ancestors().take_while(|folder| !folder.exists()).count();
        if missing > 0 {
            fs::create_dir_all(&self.folder)?;
        }
        self.folder.ancestors().skip(1).take(missing).try_for_each(sync_folder)
    }
}

impl Storage for FolderStorage {
    fn open(&self, file: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(patiently(|| File::open(self.folder.join(file)))?))
    }

    fn write(&self, file: &str, bytes: &[u8]) -> io::Result<()> {
        let draft = self.folder.join(DRAFT_FILE);
        let written = write_synced(&draft, bytes).and_then(|()| self.rename(DRAFT_FILE, file));
        if written.is_err() {
            // On a full disk this gives the space back. If it fails, the next writer clears up.
            let _ = fs::remove_file(&draft);
        }
        written?;
        sync_folder(&self.folder)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        patiently(|| fs::rename(self.folder.join(from), self.folder.join(to)))
    }

    fn remove(&self, file: &str) -> io::Result<()> {
        patiently(|| fs::remove_file(self.folder.join(file)))?;
        sync_folder(&self.folder)
    }

    fn list(&self) -> io::Result<Vec<StoredFile>> {
        let mut files = Vec::new();
        for entry in if_present(fs::read_dir(&self.folder))?.into_iter().flatten() {
            let entry = entry?;
            // A name that is not Unicode is no slot's, and a writer may have removed the file.
            let Ok(name) = entry.file_name().into_string() else { continue };
            let Some(metadata) = if_present(fs::metadata(entry.path()))? else { continue };
            if metadata.is_file() && name != LOCK_FILE && name != DRAFT_FILE {
                let modified = metadata.modified().ok();
                files.push(StoredFile { name, size: metadata.len(), modified });
            }
        }
        Ok(files)
    }

    fn exclusively(&self, work: &mut dyn FnMut()) -> io::Result<()> {
        /// Where files cannot be locked, as on some phones, threads still take turns.
        static THREADS: Mutex<()> = Mutex::new(());

        self.create()?;
        let mut options = File::options();
        options.write(true).create(true).truncate(false);
        let lock = patiently(|| options.open(self.folder.join(LOCK_FILE)))?;
        let _turn = loop {
            match lock.lock() {
                Ok(()) => break None,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) if error.kind() == io::ErrorKind::Unsupported => {
                    break Some(THREADS.lock().unwrap_or_else(PoisonError::into_inner));
                }
                Err(error) => return Err(error),
            }
        };
        // Any draft is now that of a writer that was killed.
        if_present(patiently(|| fs::remove_file(self.folder.join(DRAFT_FILE))))?;
        work();
        Ok(())
    }

    fn describe(&self, file: &str) -> String {
        self.folder.join(file).display().to_string()
    }
}

fn write_synced(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = patiently(|| File::create_new(path))?;
    file.write_all(bytes)?;
    file.sync_all()
}

/// Makes the folder's renames and removals survive a power cut. Only Unix has a call for that.
fn sync_folder(folder: &Path) -> io::Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    match File::open(folder)?.sync_all() {
        // Some network and shared file systems cannot sync a folder, and say so in these ways.
        Err(e) if matches!(e.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported) => {
            Ok(())
        }
        other => other,
    }
}

/// On Windows, virus scanners and cloud clients hold a file for a moment after it changes.
fn patiently<T>(operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    let is_held = |error: &io::Error| {
        cfg!(windows)
            && matches!(
                error.raw_os_error(),
                Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION)
            )
    };
    retry(operation, is_held, std::thread::sleep)
}

/// Tries again while `is_passing` says so, for about a second in all.
fn retry<T>(
    mut operation: impl FnMut() -> io::Result<T>,
    is_passing: impl Fn(&io::Error) -> bool,
    mut wait: impl FnMut(Duration),
) -> io::Result<T> {
    for doubling in 0..10 {
        match operation() {
            Err(error) if is_passing(&error) => wait(Duration::from_millis(1 << doubling)),
            other => return other,
        }
    }
    operation()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether an operation that fails `failures` times got through, and the milliseconds waited.
    fn outcome(mut failures: i32, is_passing: bool) -> (bool, u128) {
        let mut waited = Duration::ZERO;
        let operation = || {
            failures -= 1;
            if failures < 0 { Ok(()) } else { Err(io::Error::other("held")) }
        };
        let result = retry(operation, |_| is_passing, |time| waited += time);
        (result.is_ok(), waited.as_millis())
    }

    #[test]
    fn a_held_file_is_retried_for_about_a_second() {
        assert_eq!(outcome(0, true), (true, 0));
        assert_eq!(outcome(3, true), (true, 7));
        assert_eq!(outcome(99, true), (false, 1023));
    }

    #[test]
    fn other_failures_are_not_retried() {
        assert_eq!(outcome(1, false), (false, 0));
    }
}
