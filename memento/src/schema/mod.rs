//! What the derive says about a type: its fields, its name, and how it has changed.

mod containers;
mod field;
mod migration;
mod part;
mod registry;
mod value;
mod version;

pub use field::{Blank, Checked, Kept, Nested, SavedField, is_field, is_kept, is_part};
pub use migration::{migrate, previous, try_capture};
pub use part::Part;
#[cfg(feature = "engine")]
pub(crate) use registry::{Claim, registry};
pub use registry::{Registration, RemovedType};
pub(crate) use registry::{check_unique, saved_names};

pub(crate) use value::write_value;
pub use version::Schema;
