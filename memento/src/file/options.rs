//! The choices in writing and reading a file.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::codec::Limits;

/// How a file is written. Reading tells the formats apart by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Readable, stable in order, and safe to edit by hand. It has no checksum.
    #[default]
    Json,
    /// MessagePack with a checksum: smaller and faster.
    Binary,
    /// The binary format, compressed with LZ4.
    Compressed,
}

impl Format {
    /// The usual end of a file's name, without the dot: `json` or `sav`.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Binary | Self::Compressed => "sav",
        }
    }
}

/// How a file is read.
#[derive(Clone, Default)]
pub struct LoadOptions {
    /// What the file may hold at most.
    pub limits: Limits,
    pub(crate) upgrade: Option<Arc<dyn Any + Send + Sync>>,
}

impl LoadOptions {
    /// Reads under these limits.
    pub fn new(limits: Limits) -> Self {
        Self { limits, upgrade: None }
    }
}

impl fmt::Debug for LoadOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LoadOptions").field("limits", &self.limits).finish_non_exhaustive()
    }
}
