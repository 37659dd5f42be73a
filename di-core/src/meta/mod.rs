//! What the macros declare about types, and what is worked out from it once for each program.

mod behavior;
mod field;
mod info;
mod provision;
mod recipe;
mod registry;

pub use self::behavior::{Behavior, Hooks, Spec};
pub(crate) use self::behavior::{Hook, Wiring};
pub(crate) use self::field::{Arity, FieldInfo, Wanted};
pub use self::field::{Field, Scope, Source, Wires};
pub(crate) use self::info::TypeInfo;
pub use self::provision::Provision;
pub(crate) use self::provision::every_provision;
pub(crate) use self::provision::{cast_from, provisions, view};
pub use self::recipe::{Mode, Output, Recipe};
pub use self::registry::Registration;
pub(crate) use self::registry::registry;
