//! The bounds on what a file may hold.

use crate::error::{Error, ErrorKind, Result};

/// Bounds that keep a hostile or broken file from exhausting memory or the stack.
///
/// Saving obeys them too, so a file that was written under some limits loads under them.
///
/// ```
/// let limits = memento::Limits { max_bytes: 1 << 20, ..Default::default() };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The size of a file, before and after decompression. 256 MiB by default. A larger file is never
    /// loaded, but a save that replaces it first copies it aside through memory, if it is within 1 GiB.
    pub max_bytes: usize,
    /// How deeply one value may nest structs, collections and options. 256 by default. The depth of
    /// the object tree does not count.
    pub max_depth: usize,
    /// The number of objects in an engine's file. Four million by default.
    pub max_objects: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_bytes: 256 << 20, max_depth: 256, max_objects: 4_000_000 }
    }
}

impl Limits {
    /// For bytes that this process wrote from values that it holds.
    pub(crate) const NONE: Self =
        Self { max_bytes: usize::MAX, max_depth: usize::MAX, max_objects: usize::MAX };

    pub(crate) fn check_size(&self, bytes: u64) -> Result<()> {
        if bytes > self.max_bytes as u64 {
            return Err(past(format!("the save takes {bytes} bytes"), "max_bytes", self.max_bytes));
        }
        Ok(())
    }

    pub(crate) fn check_objects(&self, count: usize) -> Result<()> {
        if count > self.max_objects {
            return Err(past(
                format!("the save has {count} objects"),
                "max_objects",
                self.max_objects,
            ));
        }
        Ok(())
    }

    #[cold]
    pub(crate) fn too_deep(&self) -> Error {
        past("the value is nested too deeply".to_owned(), "max_depth", self.max_depth)
    }
}

fn past(fact: String, setting: &str, limit: usize) -> Error {
    Error::new(ErrorKind::TooLarge, format!("{fact}, and the limit is {limit}"))
        .help(format_args!("if that is intended, raise `Limits::{setting}`"))
}
