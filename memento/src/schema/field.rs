//! What a saved field must be.

use serde::de::{Deserialize, DeserializeOwned, Deserializer, Visitor};
use serde::ser::{Serialize, Serializer};

use super::part::Part;
use crate::codec::{Reader, Writer, deserialize_through_tape, serialize_through_tape};
use crate::error::Result;

/// A field that is saved as it is.
#[diagnostic::on_unimplemented(
    message = "a field of type `{Self}` cannot be saved",
    label = "must be `Clone + Send + Sync + Serialize + Deserialize`",
    note = "if it is a type of yours, or an `Option`, `Box`, `Vec`, array or map of them, derive `Memento` for that type and mark the field `#[memento(nested)]`",
    note = "if it is a `Dep`, mark it `#[inject]`, or remember the object by its `ObjectId` instead",
    note = "to leave it out of snapshots and saves, mark it `#[memento(skip)]`"
)]
pub trait SavedField: Kept + Serialize + DeserializeOwned {}

#[diagnostic::do_not_recommend]
impl<T: Kept + Serialize + DeserializeOwned> SavedField for T {}

/// As [`SavedField`], for a field that `#[serde(with = ..)]` or the like writes.
#[diagnostic::on_unimplemented(
    message = "a snapshot cannot hold a field of type `{Self}`",
    label = "must be `Clone + Send + Sync`",
    note = "to leave it out of snapshots and saves, mark it `#[memento(skip)]`"
)]
pub trait Kept: Clone + Send + Sync + 'static {}

#[diagnostic::do_not_recommend]
impl<T: Clone + Send + Sync + 'static> Kept for T {}

/// `T` itself, if `CHECK` compiles. If it does not, the compiler takes this type for erroneous and
/// says no more about it. So a field that falls short gives one error, and not one for each use.
pub type Checked<T, const CHECK: bool> = <Check<CHECK> as Pass<T>>::Same;

pub struct Check<const CHECK: bool>;

pub trait Pass<T> {
    type Same;
}

impl<T> Pass<T> for Check<true> {
    type Same = T;
}

pub const fn is_field<T: SavedField>() -> bool {
    true
}

pub const fn is_kept<T: Kept>() -> bool {
    true
}

pub const fn is_part<T: Part>() -> bool {
    true
}

/// `Default`, with an error that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "a field that is not saved needs `Default`, and `{Self}` has none",
    label = "a value that is loaded starts with the default here",
    note = "implement `Default` for it, or make the field an `Option`"
)]
pub trait Blank {
    fn blank() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> Blank for T {
    #[inline]
    fn blank() -> Self {
        Self::default()
    }
}

/// The saved form of a nested field.
pub struct Nested<T: Part>(T::Saved);

impl<T: Part> Nested<T> {
    #[inline]
    pub fn capture(value: &T) -> Self {
        Self(T::capture(value))
    }

    #[inline]
    pub fn apply(value: &mut T, saved: &Self) {
        T::apply(value, &saved.0);
    }

    #[inline]
    pub fn revive(&self) -> T {
        T::revive(&self.0)
    }

    #[inline]
    pub fn write(&self, out: &mut Writer) -> Result<()> {
        T::write_saved(&self.0, out)
    }

    #[inline]
    pub fn read(input: &mut Reader<'_>) -> Result<Self> {
        T::read_saved(input).map(Self)
    }

    pub fn if_absent() -> Option<Self> {
        T::if_absent().map(Self)
    }
}

impl<T: Part> Clone for Nested<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Part + Default> Default for Nested<T> {
    fn default() -> Self {
        Self::capture(&T::default())
    }
}

impl<T: Part> Serialize for Nested<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_through_tape(serializer, &|out| self.write(out))
    }
}

impl<'de, T: Part> Deserialize<'de> for Nested<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Self::if_absent() {
            // Asking for an option is how serde learns that the field may be missing.
            Some(absent) => deserializer.deserialize_option(Optional(absent)),
            None => deserialize_through_tape(deserializer, Self::read),
        }
    }
}

struct Optional<T: Part>(Nested<T>);

impl<'de, T: Part> Visitor<'de> for Optional<T> {
    type Value = Nested<T>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "an optional `{}`", T::SCHEMA.name)
    }

    fn visit_none<E>(self) -> Result<Nested<T>, E> {
        Ok(self.0)
    }

    fn visit_unit<E>(self) -> Result<Nested<T>, E> {
        Ok(self.0)
    }

    fn visit_some<D: Deserializer<'de>>(self, content: D) -> Result<Nested<T>, D::Error> {
        deserialize_through_tape(content, |input| T::read_present(input).map(Nested))
    }
}
