//! The door that `di-memento` uses: an engine's state as plain data, and a rebuild from it.
//!
//! This is not public API, and changes with any release.
//!
//! An engine keeps a *mirror*, its last [`Image`], in pages that match those of its storage. A
//! capture copies the pages that have changed and shares the rest. A rebuild visits those that have
//! changed, and those in which the image differs from the mirror.

mod builder;
mod by_id;
mod capture;
mod copier;
mod difference;
mod ids;
mod image;
mod mirror;
mod narrow;
mod pages;
mod rebuild;
mod template;
mod value;

pub use self::builder::ImageBuilder;
pub use self::by_id::ById;
pub use self::capture::{capture, capture_subtree};
pub use self::copier::{Catalog, Copier, Copiers, Transfer};
pub use self::ids::{dead_id, id_from_raw, id_to_raw, map_ids};
pub use self::image::{Image, LeftOut, ObjectState};
pub(crate) use self::mirror::remember_given;
pub use self::rebuild::rebuild;
pub use self::template::{Filler, template};
pub use self::value::SavedValue;
