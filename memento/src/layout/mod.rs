//! The shape of an engine's content on a tape, whatever the types in it.
//!
//! Objects are a flat list, so the depth of the tree costs no stack:
//!
//! ```json
//! {
//!   "next_id": 3,
//!   "globals": [{"Score": {"points": 0}}],
//!   "objects": [{"id": 1}, {"id": 2, "parent": 1, "name": "goblin", "values": [{"Health": {"hp": 10.0}}]}]
//! }
//! ```

mod entry;
mod outline;
mod read;

pub(crate) use entry::*;
#[cfg(feature = "engine")]
pub(crate) use outline::path_of;
pub(crate) use outline::{Outline, Value};
#[cfg(feature = "engine")]
pub(crate) use read::{Sink, read_tree};
