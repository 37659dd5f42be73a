//! The files of each slot, and what a save does to them. Nothing here knows what they hold.
//!
//! A slot's own file is only ever replaced whole, so there is no moment at which a reader or a
//! crash finds it missing.

use std::io::{self, Read};
use std::sync::Arc;

use super::name;
use crate::error::{Error, ErrorKind, Result};
use crate::storage::{Storage, if_present};
use crate::{Format, Header, Limits};

/// A file is set aside as a copy, which has to fit in memory.
const MOST_SET_ASIDE: u64 = 1 << 30;

#[derive(Clone)]
pub(super) struct Shelf {
    pub storage: Arc<dyn Storage>,
    pub format: Format,
    pub limits: Limits,
    pub backups: u8,
}

impl Shelf {
    /// The extension that this shelf writes, then the other one, which it still reads.
    pub fn extensions(&self) -> [&'static str; 2] {
        let other = if matches!(self.format, Format::Json) { Format::Binary } else { Format::Json };
        [self.format.extension(), other.extension()]
    }

    fn files_of(&self, slot: &str) -> Result<[String; 2]> {
        name::check("slot", slot)?;
        Ok(self.extensions().map(|extension| format!("{slot}.{extension}")))
    }

    /// The slot's file. If it has none, this is the name that it would have.
    pub fn file_of(&self, slot: &str) -> Result<String> {
        let [own, other] = self.files_of(slot)?;
        Ok(if !self.exists(&own)? && self.exists(&other)? { other } else { own })
    }

    /// The slot's backups, newest first. One that cannot be opened must not hide the others.
    pub fn backups_of(&self, slot: &str) -> Vec<String> {
        let mut found = Vec::new();
        // The game may once have kept more, and an interrupted rotation leaves a gap of one.
        let mut last = usize::from(self.backups) + 2;
        let mut number = 1;
        while number <= last {
            let file = backup(slot, number);
            let exists = self.exists(&file);
            if matches!(exists, Ok(true)) {
                last = last.max(number + 2);
            }
            if exists.unwrap_or(true) {
                found.push(file);
            }
            number += 1;
        }
        found
    }

    pub fn read(&self, file: &str) -> Result<Vec<u8>> {
        let bytes = self.read_start(file, (self.limits.max_bytes as u64).saturating_add(1))?;
        self.limits.check_size(bytes.len() as u64).map_err(|error| self.blame(file, error))?;
        Ok(bytes)
    }

    pub fn read_start(&self, file: &str, length: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = self.storage.open(file).and_then(|r| r.take(length).read_to_end(&mut bytes));
        match if_present(read).map_err(self.failed("read", file))? {
            Some(_) => Ok(bytes),
            None => Err(self.blame(file, Error::new(ErrorKind::NoSave, "there is no such save"))),
        }
    }

    /// Checks that a file is whole, without decoding what it holds.
    pub fn verify(&self, file: &str) -> Result<Header> {
        Header::verify(&self.read(file)?, &self.limits).map_err(|error| self.blame(file, error))
    }

    /// Makes `bytes` the slot's save. The one before becomes a backup if it `is_good`.
    pub fn put(&self, slot: &str, bytes: &[u8], is_good: &dyn Fn(&[u8]) -> bool) -> Result<()> {
        let [own, other] = self.files_of(slot)?;
        self.exclusively(&own, || {
            if self.backups > 0 {
                self.keep_previous(slot, is_good)?;
            }
            self.write(&own, bytes)?;
            self.remove(&other)
        })
    }

    /// Removes the highest numbers first, so an interruption opens no gap, and never brings an older
    /// save to the front.
    pub fn clear(&self, slot: &str) -> Result<()> {
        let [own, other] = self.files_of(slot)?;
        self.exclusively(&own, || {
            let mut kept = self.backups_of(slot);
            kept.extend(self.rejected_of(slot)?.into_iter().map(|number| rejected(slot, number)));
            kept.iter().rev().chain([&other, &own]).try_for_each(|file| self.remove(file))
        })
    }

    pub fn blame(&self, file: &str, error: Error) -> Error {
        error.in_file(self.storage.describe(file))
    }

    pub fn failed<'a>(&'a self, verb: &'a str, file: &'a str) -> impl Fn(io::Error) -> Error + 'a {
        move |cause| {
            let error = Error::new(ErrorKind::Io, format!("could not {verb}: {cause}"));
            self.blame(file, error.caused_by(cause))
        }
    }

    /// A file that does not load may still be precious, such as one from a newer version of the
    /// game. It is set aside, where it pushes no good backup out.
    fn keep_previous(&self, slot: &str, is_good: &dyn Fn(&[u8]) -> bool) -> Result<()> {
        let file = self.file_of(slot)?;
        match self.read(&file) {
            Ok(bytes) if bytes.is_empty() => Ok(()),
            Ok(bytes) if is_good(&bytes) => self.back_up(slot, &bytes),
            Ok(bytes) => self.set_aside(slot, &bytes),
            Err(error) if error.kind() == ErrorKind::NoSave => Ok(()),
            Err(error) if error.kind() == ErrorKind::TooLarge => {
                self.set_aside(slot, &self.read_past_the_limit(&file)?)
            }
            Err(error) => Err(error),
        }
    }

    /// Measures the file first, so that one that is refused takes no memory.
    fn read_past_the_limit(&self, file: &str) -> Result<Vec<u8>> {
        let measure = |source: Box<dyn Read + '_>| {
            io::copy(&mut source.take(MOST_SET_ASIDE + 1), &mut io::sink())
        };
        let size = self.storage.open(file).and_then(measure).map_err(self.failed("read", file))?;
        if size > MOST_SET_ASIDE {
            let text = "the slot's file takes more than 1 GiB, so no copy of it can be kept";
            let error =
                Error::new(ErrorKind::TooLarge, text).help("move that file away, and save again");
            return Err(self.blame(file, error));
        }
        self.read_start(file, size)
    }

    /// Takes a new name each time, unless a save that failed has already set this file aside.
    fn set_aside(&self, slot: &str, bytes: &[u8]) -> Result<()> {
        let last = self.last_rejected(slot)?;
        if last > 0 && self.holds(&rejected(slot, last), bytes) {
            return Ok(());
        }
        self.write(&rejected(slot, last + 1), bytes)
    }

    fn last_rejected(&self, slot: &str) -> Result<usize> {
        Ok(self.rejected_of(slot)?.pop().unwrap_or(0))
    }

    /// The numbers of the files that were set aside, ascending. A player may have removed some, but
    /// to list the folder would make each delete as slow as there are slots.
    fn rejected_of(&self, slot: &str) -> Result<Vec<usize>> {
        const LONGEST_GAP: usize = 32;
        let (mut found, mut number) = (Vec::new(), 1);
        while number <= found.last().unwrap_or(&0) + LONGEST_GAP + 1 {
            if self.exists(&rejected(slot, number))? {
                found.push(number);
            }
            number += 1;
        }
        Ok(found)
    }

    /// Saves that keep failing must not flush the backups out. So this rotates only up to the
    /// first gap, and not at all if the newest backup already is this file.
    fn back_up(&self, slot: &str, bytes: &[u8]) -> Result<()> {
        let newest = backup(slot, 1);
        if self.holds(&newest, bytes) {
            return Ok(());
        }
        let mut gap = 1;
        while gap < self.backups.into() && self.exists(&backup(slot, gap))? {
            gap += 1;
        }
        for number in (1..gap).rev() {
            self.rename(&backup(slot, number), &backup(slot, number + 1))?;
        }
        self.write(&newest, bytes)
    }

    fn exclusively(&self, file: &str, work: impl Fn() -> Result<()>) -> Result<()> {
        let mut outcome = Err(Error::new(ErrorKind::Io, "the storage never ran the change"));
        self.storage.exclusively(&mut || outcome = work()).map_err(self.failed("write", file))?;
        outcome
    }

    fn holds(&self, file: &str, bytes: &[u8]) -> bool {
        self.read_start(file, bytes.len() as u64 + 1).is_ok_and(|held| held == bytes)
    }

    fn exists(&self, file: &str) -> Result<bool> {
        Ok(if_present(self.storage.open(file)).map_err(self.failed("read", file))?.is_some())
    }

    fn write(&self, file: &str, bytes: &[u8]) -> Result<()> {
        self.storage.write(file, bytes).map_err(self.failed("write", file))
    }

    fn rename(&self, from: &str, to: &str) -> Result<()> {
        self.storage.rename(from, to).map_err(self.failed("rename", from))
    }

    fn remove(&self, file: &str) -> Result<()> {
        if_present(self.storage.remove(file)).map(drop).map_err(self.failed("remove", file))
    }
}

fn backup(slot: &str, number: usize) -> String {
    format!("{slot}.bak{number}")
}

fn rejected(slot: &str, number: usize) -> String {
    format!("{slot}.rejected{number}")
}
