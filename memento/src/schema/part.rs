//! The trait that the derive implements.

use super::version::{Schema, close_wrapper, enter_wrapper, leave_wrapper, open_wrapper, too_old};
use crate::codec::{Reader, Writer};
use crate::error::Result;

/// A memento, or a container of mementos: whatever a `#[memento(nested)]` field may hold.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a memento",
    label = "needs `#[derive(Memento)]`",
    note = "a nested field holds a memento, or an `Option`, `Box`, `Vec`, array or map of them"
)]
pub trait Part: Sized + 'static {
    /// A copy of the saved fields, which are private to the type's module.
    type Saved: Clone + Send + Sync + 'static;

    const SCHEMA: &'static Schema;

    fn capture(value: &Self) -> Self::Saved;

    /// Leaves injected and skipped fields alone.
    fn apply(value: &mut Self, saved: &Self::Saved);

    /// Injected and skipped fields get their `Default`.
    fn revive(saved: &Self::Saved) -> Self;

    fn write_fields(saved: &Self::Saved, out: &mut Writer) -> Result<()>;

    fn read_fields(input: &mut Reader<'_>) -> Result<Self::Saved>;

    /// Reads the fields of an earlier version, and migrates them.
    fn read_older(version: u32, _input: &mut Reader<'_>) -> Result<Self::Saved> {
        Err(too_old(Self::SCHEMA, version))
    }

    /// What a field of this type is when a save lacks it.
    fn if_absent() -> Option<Self::Saved> {
        None
    }

    /// The counterpart of `if_absent`: reads the content of an `Option` that is known to be there.
    fn read_present(input: &mut Reader<'_>) -> Result<Self::Saved> {
        Self::read_saved(input)
    }

    /// Writes the version and the fields.
    #[inline]
    fn write_saved(saved: &Self::Saved, out: &mut Writer) -> Result<()> {
        let start = open_wrapper(Self::SCHEMA, out);
        let outcome = Self::write_fields(saved, out);
        close_wrapper(Self::SCHEMA, start, outcome, out)
    }

    /// Reads whichever version comes.
    #[inline]
    fn read_saved(input: &mut Reader<'_>) -> Result<Self::Saved> {
        let (version, end) = enter_wrapper(Self::SCHEMA, input)?;
        let saved = Self::read_version(version, input);
        leave_wrapper(end, input);
        saved
    }

    #[inline]
    fn read_version(version: u32, input: &mut Reader<'_>) -> Result<Self::Saved> {
        if version == Self::SCHEMA.version {
            input.read_whole(Self::SCHEMA.removed, Self::read_fields, Self::write_fields)
        } else {
            Self::read_older(version, input)
        }
    }
}
