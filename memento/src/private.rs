//! What generated code uses. None of it is stable.

#![allow(missing_docs)]

pub use {inventory, serde};

pub use crate::codec::{Reader, Writer};
pub use crate::error::Error;
pub use crate::schema::{Blank, Field, Kept, Nested, Part, Registration, RemovedType, Schema};
pub use crate::schema::{Checked, is_field, is_kept, is_part, migrate, previous, try_capture};

pub type Result<T> = crate::error::Result<T>;

pub const fn registration<T: crate::Memento>(was: &'static [&'static str]) -> Registration {
    Registration::new::<T>(was, &())
}

#[doc(hidden)]
#[macro_export]
macro_rules! __register_behavior {
    ($ty:ty) => {};
}
