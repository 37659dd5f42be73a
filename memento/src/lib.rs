//! Snapshots, undo, rollback and save files from one derive.
//!
//! ```standalone_crate
//! use memento::prelude::*;
//!
//! #[derive(Memento, Default)]
//! struct Player {
//!     name: String,
//!     hp: f32,
//! }
//!
//! let mut player = Player { name: "Ada".into(), hp: 10.0 };
//!
//! let mut history = History::new();
//! history.record(&player)?;
//! player.hp = 3.0;
//! history.undo(&mut player)?;
//! assert_eq!(player.hp, 10.0);
//!
//! let saves = Saves::at(std::env::temp_dir().join("memento-front-page"));
//! saves.save("slot1", &player)?;
//! let mut loaded = Player::default();
//! saves.load("slot1", &mut loaded)?;
//! assert_eq!(loaded.name, "Ada");
//! # Ok::<(), memento::Error>(())
//! ```
//!
//! The package is `di-memento`. With its default feature `engine`, a whole `di_core::Engine` goes
//! wherever `player` does above. Without it, the crate works on plain values and does not build
//! `di-core`.
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | say what is saved, and how a type has changed | [`#[derive(Memento)]`](derive@Memento) |
//! | keep a moment, compare two, or get bytes | [`Snapshot`] |
//! | undo and redo | [`History`] |
//! | rewind frames, or roll back | [`Timeline`] |
//! | keep save slots | [`Saves`] |
//! | tell a missing save from a damaged one | [`ErrorKind`] |
//!
//! # Guarantees
//!
//! - Whatever saves also loads, equal: any float, any map key, any depth of object tree. What would
//!   not is refused when saving, by field.
//! - A crash leaves the old save or the new one.
//! - Nothing in a file is dropped in silence: an unknown type or field is an error, unless the code
//!   declares its rename or removal.
//! - A load or a restore is whole or nothing.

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
mod sort;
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
