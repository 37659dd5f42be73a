//! Snapshots, undo, rollback and save files from one derive.

mod codec;
mod diff;
#[cfg(feature = "engine")]
mod engine;
mod error;
mod file;
mod history;
mod layout;
mod saves;
#[allow(missing_docs, reason = "public only for generated code")]
mod schema;
mod snapshot;
mod storage;
mod timeline;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use codec::Limits;
pub use di_core_macros::{Memento, memento, register_memento as register, removed_type};
pub use diff::{Change, Diff};
pub use error::{Error, ErrorKind};
pub use file::{Format, Header, LoadOptions, Summary};
pub use history::History;
pub use saves::{Recovery, Saves, Slot};
pub use snapshot::{Memento, Saveable, Snapshot, Stored};
pub use storage::{FolderStorage, MemoryStorage, Storage, StoredFile};
pub use timeline::Timeline;
#[cfg(feature = "engine")]
pub use {
    di_core::state::LeftOut,
    engine::{
        Draft, EngineSnapshots, Prefab, ReplayError, Subtree, SubtreeSnapshots, check_replay,
    },
};

/// The names that most programs use.
pub mod prelude {
    #[cfg(feature = "engine")]
    pub use crate::{EngineSnapshots, Prefab, SubtreeSnapshots};
    pub use crate::{History, Memento, Saves, Snapshot, Timeline, memento};
}
