//! An object and a value, as a file describes them.

#[cfg(feature = "engine")]
use crate::codec::{Shape, Tape};

pub(crate) const NEXT_ID: &str = "next_id";
pub(crate) const GLOBALS: &str = "globals";
pub(crate) const OBJECTS: &str = "objects";

pub(crate) const ID: &str = "id";
pub(crate) const PARENT: &str = "parent";
pub(crate) const NAME: &str = "name";
pub(crate) const ACTIVE: &str = "active";
pub(crate) const PAUSED: &str = "paused";
pub(crate) const VALUES: &str = "values";

pub(crate) const VALUE_NAME: &str = "$name";
pub(crate) const VALUE_ORDER: &str = "$order";

#[derive(Clone, Copy)]
pub(crate) struct ObjectEntry<'a> {
    pub id: u64,
    pub parent: Option<u64>,
    pub name: &'a str,
    pub active: bool,
    pub paused: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct ValueEntry<'a> {
    /// Not checked to be UTF-8: it is only looked up.
    pub type_name: &'a [u8],
    pub name: Option<&'a str>,
    /// Values were attached in the order of this number, and then of the file.
    pub order: u64,
}

#[cfg(feature = "engine")]
impl ObjectEntry<'_> {
    /// Writes what is not at its default. This many values must follow.
    #[inline]
    pub fn write(&self, values: usize, tape: &mut Tape) {
        let present =
            [self.parent.is_some(), !self.name.is_empty(), !self.active, self.paused, values > 0];
        tape.start(Shape::Map, 1 + present.into_iter().map(usize::from).sum::<usize>());
        tape.str(ID);
        tape.unsigned(self.id);
        if let Some(parent) = self.parent {
            tape.str(PARENT);
            tape.unsigned(parent);
        }
        if !self.name.is_empty() {
            tape.str(NAME);
            tape.str(self.name);
        }
        if !self.active {
            tape.str(ACTIVE);
            tape.bool(false);
        }
        if self.paused {
            tape.str(PAUSED);
            tape.bool(true);
        }
        if values > 0 {
            tape.str(VALUES);
            tape.start(Shape::Array, values);
        }
    }
}

/// Writes all of a value's entry but its fields, which must follow.
#[cfg(feature = "engine")]
#[inline]
pub(crate) fn write_value_entry(type_name: &str, name: Option<&str>, order: u64, tape: &mut Tape) {
    tape.start(Shape::Map, 1 + usize::from(name.is_some()) + usize::from(order > 0));
    if let Some(name) = name {
        tape.str(VALUE_NAME);
        tape.str(name);
    }
    if order > 0 {
        tape.str(VALUE_ORDER);
        tape.unsigned(order);
    }
    tape.str(type_name);
}
