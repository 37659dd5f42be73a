//! Snapshots and files of a whole engine. Only this module knows `di-core`.

mod catalog;
mod draft;
mod handling;
mod listing;
mod original;
mod read;
mod replay;
mod subtree;
mod whole;
mod write;

pub use draft::Draft;
pub(crate) use handling::Handling;
pub use replay::{ReplayError, check_replay};
pub use subtree::{Prefab, SubtreeSnapshots};
pub use whole::{EngineSnapshots, Subtree};
