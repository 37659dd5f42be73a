//! What generated code uses. None of it is stable.

#![allow(missing_docs)]

pub use {inventory, serde};

pub use crate::codec::{Reader, Writer};
pub use crate::error::Error;
pub use crate::schema::{Blank, Kept, Nested, Part, Registration, RemovedType, SavedField, Schema};
pub use crate::schema::{Checked, is_field, is_kept, is_part, migrate, previous, try_capture};

pub type Result<T> = crate::error::Result<T>;

pub const fn registration<T: crate::Memento>(was: &'static [&'static str]) -> Registration {
    #[cfg(feature = "engine")]
    return Registration::new::<T>(was, const { &crate::engine::Handling::of::<T>() });
    #[cfg(not(feature = "engine"))]
    Registration::new::<T>(was, &())
}

/// A generic behavior that comes from a file must be known to `di-core` too.
#[cfg(feature = "engine")]
pub use di_core::register as register_behavior;

#[cfg(not(feature = "engine"))]
pub use crate::__nothing as register_behavior;

#[cfg(not(feature = "engine"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __nothing {
    ($ty:ty) => {};
}
