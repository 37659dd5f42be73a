//! Writes the contents of sequences, maps and structs.

use serde::ser::{self, Serialize};

use super::emit::{Open, Shape};
use super::fault::Step;
use super::order::sort_entries;
use super::writer::Writer;
use crate::error::{Error, Result};

/// A container that is being written.
pub struct Compound<'w> {
    out: &'w mut Writer,
    open: Open,
    len: usize,
    last_start: usize,
    /// If the entries are to be sorted, where theirs begin among the writer's `entry_starts`.
    sorted_from: Option<usize>,
    variant: Option<&'static str>,
}

impl<'w> Compound<'w> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn open(out: &'w mut Writer, shape: Shape, guess: usize) -> Result<Self> {
        out.descend()?;
        let open = out.tape.open(shape, guess);
        Ok(Self { out, open, len: 0, last_start: 0, sorted_from: None, variant: None })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn sorted(self, sorted: bool) -> Self {
        Self { sorted_from: sorted.then_some(self.out.entry_starts.len()), ..self }
    }

    pub(super) fn of_variant(self, name: &'static str) -> Result<Self> {
        self.out.descend()?;
        Ok(Self { variant: Some(name), ..self })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_entry(&mut self) {
        self.len += 1;
        self.last_start = self.out.tape.len();
        if self.sorted_from.is_some() {
            self.out.entry_starts.push(self.last_start);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn item<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.begin_entry();
        value
            .serialize(&mut *self.out)
            .map_err(|error| locate(error, self.variant, Step::Index(self.len - 1)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<()> {
        self.len += 1;
        self.out.tape.str(name);
        value
            .serialize(&mut *self.out)
            .map_err(|error| locate(error, self.variant, Step::Field(name)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(self) -> Result<()> {
        if let Some(first) = self.sorted_from {
            sort_entries(&mut self.out.tape.0, &self.out.entry_starts[first..]);
            self.out.entry_starts.truncate(first);
        }
        self.out.tape.close(self.open, self.len);
        self.out.ascend();
        if self.variant.is_some() {
            self.out.ascend();
        }
        Ok(())
    }
}

#[cold]
fn locate(error: Error, variant: Option<&str>, step: Step<'_>) -> Error {
    variant.into_iter().fold(error.under(step), |error, name| error.under(Step::Field(name)))
}

macro_rules! containers {
    ($($container:ident::$method:ident($($name:ident)?) => $target:ident,)*) => {$(
        impl ser::$container for Compound<'_> {
            type Ok = ();
            type Error = Error;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Result<()> {
                self.$target($($name,)? value)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn end(self) -> Result<()> {
                self.close()
            }
        }
    )*};
}

containers! {
    SerializeSeq::serialize_element() => item,
    SerializeTuple::serialize_element() => item,
    SerializeTupleStruct::serialize_field() => item,
    SerializeTupleVariant::serialize_field() => item,
    SerializeStruct::serialize_field(name) => field,
    SerializeStructVariant::serialize_field(name) => field,
}

impl ser::SerializeMap for Compound<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.item(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        value
            .serialize(&mut *self.out)
            .map_err(|error| error.under(Step::Key(&self.out.tape.0[self.last_start..])))
    }

    fn end(self) -> Result<()> {
        self.close()
    }
}
