//! Snapshots, and the traits of the things that have them.

use std::any::type_name;
use std::fmt;
use std::sync::Arc;

use crate::codec::{Reader, Writer};
use crate::error::Result;
use crate::schema::{Part, check_unique, saved_names, write_value};

/// A type whose values can be snapshotted, restored and saved. Derive it.
///
/// ```
/// use memento::prelude::*;
///
/// #[derive(Memento)]
/// struct Player {
///     hp: f32,
///     #[memento(skip)]
///     frames_drawn: u32,
/// }
///
/// let mut player = Player { hp: 10.0, frames_drawn: 0 };
/// let before = player.snapshot();
/// player = Player { hp: 3.0, frames_drawn: 60 };
/// player.restore(&before);
/// assert_eq!((player.hp, player.frames_drawn), (10.0, 60));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a memento",
    label = "needs `#[derive(Memento)]`"
)]
pub trait Memento: Part {
    /// Copies the saved fields.
    fn snapshot(&self) -> Snapshot<Self> {
        Snapshot::new(Self::capture(self))
    }

    /// Sets the saved fields from a snapshot. Injected and skipped fields stay as they are.
    fn restore(&mut self, snapshot: &Snapshot<Self>) {
        Self::apply(self, snapshot.data());
    }
}

/// What a [`Snapshot`] can be of: each [`Memento`], an engine, or a part of one.
pub trait Stored: Sized + 'static {
    #[doc(hidden)]
    type Data: Send + Sync + 'static;

    /// The name that a file gives its content, then the earlier ones.
    #[doc(hidden)]
    fn stored_names() -> Vec<String>;

    #[doc(hidden)]
    fn write_data(data: &Self::Data, out: &mut Writer) -> Result<()>;

    #[doc(hidden)]
    fn read_data(input: &mut Reader<'_>, upgrade: Upgrade<'_>) -> Result<Self::Data>;

    /// May leave out what is known to be equal.
    #[doc(hidden)]
    fn tapes_to_compare(both: [&Self::Data; 2]) -> [Vec<u8>; 2] {
        both.map(|data| tape_of(&|out| Self::write_data(data, out)))
    }

    /// The content is a tree of objects, and not the fields of one value.
    #[doc(hidden)]
    const IS_TREE: bool = false;
}

/// The game's step between decoding and wiring. Only an engine knows its type.
pub(crate) type Upgrade<'a> = Option<&'a (dyn std::any::Any + Send + Sync)>;

/// A [`Memento`] or an engine, for code that takes either.
pub trait Saveable: Stored {
    /// Copies the saved state.
    ///
    /// # Errors
    /// Only for an engine: if a value is borrowed, or if something on an object is not a memento.
    fn try_snapshot(&self) -> Result<Snapshot<Self>>;

    /// Goes back to a snapshot, whole or not at all.
    ///
    /// # Errors
    /// Only for an engine: if a value is borrowed, or if the result could not be wired.
    fn try_restore(&mut self, snapshot: &Snapshot<Self>) -> Result<()>;
}

impl<T: Memento> Stored for T {
    type Data = T::Saved;

    fn stored_names() -> Vec<String> {
        saved_names(T::SCHEMA, type_name::<T>())
    }

    fn write_data(data: &T::Saved, out: &mut Writer) -> Result<()> {
        let name = &Self::stored_names()[0];
        if out.for_file {
            check_unique(name)?;
        }
        write_value(
            name,
            out,
            |out| T::write_saved(data, out),
            |input| T::read_saved(input).map(drop),
        )
    }

    fn read_data(input: &mut Reader<'_>, _: Upgrade<'_>) -> Result<T::Saved> {
        let name = &Self::stored_names()[0];
        check_unique(name)?;
        input.located(T::read_saved).map_err(|error| error.about(name))
    }
}

impl<T: Memento> Saveable for T {
    fn try_snapshot(&self) -> Result<Snapshot<Self>> {
        Ok(self.snapshot())
    }

    fn try_restore(&mut self, snapshot: &Snapshot<Self>) -> Result<()> {
        self.restore(snapshot);
        Ok(())
    }
}

/// The saved state of a `T` at one moment.
///
/// It is immutable, cheap to clone, and `Send + Sync` even if `T` is not, so another thread can
/// write it to a file. Nothing can reach the fields inside.
pub struct Snapshot<T: Stored>(Arc<T::Data>);

impl<T: Stored> Snapshot<T> {
    pub(crate) fn new(data: T::Data) -> Self {
        Self(Arc::new(data))
    }

    pub(crate) fn data(&self) -> &T::Data {
        &self.0
    }

    /// A hash of everything that a file of this snapshot would hold.
    ///
    /// Equal state gives the same number in every process, profile and platform. Hash maps and hash
    /// sets count in key order, and all NaNs count as one. It finds desyncs; it does not stop cheats.
    pub fn checksum(&self) -> u64 {
        twox_hash::XxHash64::oneshot(0, &tape_of(&|out| T::write_data(self.data(), out)))
    }
}

/// For a checksum or a diff.
pub(crate) fn tape_of(write: &dyn Fn(&mut Writer) -> Result<()>) -> Vec<u8> {
    let mut out = Writer::in_memory();
    write(&mut out).expect("only writing for a file can fail");
    out.tape.0
}

impl<T: Stored> Clone for Snapshot<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Stored> fmt::Debug for Snapshot<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Snapshot<{}>", T::stored_names()[0])
    }
}
