//! Writes and reads a struct with one call for each field.
//!
//! The derive uses this for a struct without serde attributes. It gives the same bytes as serde's
//! own derive would, from a small fraction of the code.

use std::ops::Range;

use serde::de::{DeserializeOwned, Deserializer, Error as _, Visitor};
use serde::ser::Serialize;

use super::emit::Shape;
use super::fault::{Step, repeated_key, undeclared_field};
use super::reader::Reader;
use super::writer::Writer;
use crate::error::{Error, Result};

/// Keeps the first error, so that generated code needs no `?`.
pub struct RecordWriter<'w> {
    out: &'w mut Writer,
    outcome: Result<()>,
}

impl Writer {
    /// Starts a struct with this many fields.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn record(&mut self, len: usize) -> RecordWriter<'_> {
        self.tape.start(Shape::Map, len);
        RecordWriter { outcome: self.descend(), out: self }
    }
}

impl RecordWriter<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn field<T: Serialize + 'static>(self, name: &str, value: &T) -> Self {
        self.field_with(name, value, |value, out| out.value(value))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn field_with<T>(
        mut self,
        name: &str,
        value: &T,
        write: impl Fn(&T, &mut Writer) -> Result<()>,
    ) -> Self {
        if self.outcome.is_ok() {
            self.out.tape.str(name);
            self.outcome = write(value, self.out).map_err(|error| error.under(Step::Field(name)));
        }
        self
    }

    #[inline]
    pub fn end(self) -> Result<()> {
        self.out.ascend();
        self.outcome
    }
}

/// Hands out a struct's fields in the order of their names, whatever their order on the tape.
pub struct RecordReader<'r, 'a> {
    input: &'r mut Reader<'a>,
    names: &'static [&'static str],
    removed: &'static [&'static str],
    start: usize,
    entries: usize,
    done: usize,
    /// Made once an entry is out of place.
    index: Option<Box<Index>>,
}

struct Index {
    values: Vec<Option<usize>>,
    end: usize,
}

impl<'a> Reader<'a> {
    /// Starts a struct. Each of its fields must then be asked for, in order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn record(&mut self, names: &'static [&'static str]) -> Result<RecordReader<'_, 'a>> {
        let (start, removed) = (self.cursor.at, std::mem::take(&mut self.removed));
        let entries = self.map()?;
        let index = (entries != names.len()).then(|| self.index_fields(names, removed, 0..entries));
        let index = index.transpose()?;
        Ok(RecordReader { input: self, names, removed, start, entries, done: 0, index })
    }

    /// Finds the fields among the `entries` that are left. Those before them have been read. It is
    /// not given the record, so that the compiler still knows each field's name there.
    #[cold]
    fn index_fields(
        &mut self,
        names: &'static [&'static str],
        removed: &'static [&'static str],
        entries: Range<usize>,
    ) -> Result<Box<Index>> {
        let (mut values, done) = (vec![None; names.len()], entries.start);
        for _ in entries {
            if self.pass_removed(removed)? {
                continue;
            }
            let key_start = self.cursor.at;
            let key = self.key()?;
            let fault = match names.iter().position(|name| name.as_bytes() == key) {
                None => undeclared_field(names),
                Some(field) if field < done || values[field].is_some() => repeated_key(),
                Some(field) => {
                    values[field] = Some(self.cursor.at);
                    self.cursor.skip()?;
                    continue;
                }
            };
            return Err(fault.at(key_start).under(Step::Key(&self.cursor.tape[key_start..])));
        }
        Ok(Box::new(Index { values, end: self.cursor.at }))
    }
}

impl<'a> RecordReader<'_, 'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn field<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.field_with(Reader::value, || T::deserialize(Absent).ok())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn field_with<T>(
        &mut self,
        read: impl FnOnce(&mut Reader<'a>) -> Result<T>,
        if_absent: impl FnOnce() -> Option<T>,
    ) -> Result<T> {
        let name = self.names[self.done];
        let value = if (self.index.is_none() && self.input.cursor.eat_key(name)) || self.seek()? {
            self.input.nest(read).map_err(|error| error.under(Step::Field(name)))?
        } else {
            if_absent().ok_or_else(|| Error::missing_field(name).at(self.start))?
        };
        self.done += 1;
        if let Some(index) = &self.index {
            self.input.cursor.at = index.end;
        }
        Ok(value)
    }

    /// Moves to the value of the next field, if the tape has it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn seek(&mut self) -> Result<bool> {
        if self.index.is_none() {
            self.index =
                Some(self.input.index_fields(self.names, self.removed, self.done..self.entries)?);
        }
        let start = self.index.as_ref().and_then(|index| index.values[self.done]);
        Ok(start.inspect(|&start| self.input.cursor.at = start).is_some())
    }
}

/// As in serde's derive, a missing field is `None` if it is an `Option`.
struct Absent;

impl<'a> Deserializer<'a> for Absent {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, _: V) -> Result<V::Value> {
        Err(Error::custom("absent"))
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_none()
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
