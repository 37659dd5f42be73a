//! Lets serde's derive hold a value that only our own writer and reader understand.

use serde::de::{DeserializeSeed, Deserializer};
use serde::ser::{Serialize, Serializer};

use super::cursor::{Cursor, text};
use super::fault::pass;
use super::limits::Limits;
use super::reader::Reader;
use super::recorder::Recorder;
use super::token::Token;
use super::writer::Writer;
use crate::error::Result;

pub(crate) fn serialize_through_tape<S: Serializer>(
    serializer: S,
    write: &dyn Fn(&mut Writer) -> Result<()>,
) -> Result<S::Ok, S::Error> {
    let mut out = Writer::in_memory();
    write(&mut out).map_err(|error| pass(error, serde::ser::Error::custom))?;
    Value(&out.tape.0).serialize(serializer)
}

pub(crate) fn deserialize_through_tape<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    read: fn(&mut Reader<'_>) -> Result<T>,
) -> Result<T, D::Error> {
    // The reader behind `deserializer` applies the game's limits, and checks for dropped fields.
    let mut recorder = Recorder::verbatim();
    recorder.deserialize(deserializer)?;
    let mut input = Reader::new(&recorder.tape.0, &Limits::NONE);
    input.is_probe = true;
    read(&mut input).map_err(|error| pass(error.in_copy(), serde::de::Error::custom))
}

impl Reader<'_> {
    /// Moves past the next value, and returns it as a tape of its own.
    pub(crate) fn copy_value(&mut self) -> Result<Vec<u8>> {
        let mut recorder = Recorder::verbatim();
        recorder.deserialize(self)?;
        Ok(recorder.tape.0)
    }
}

/// The value that a tape starts with.
struct Value<'a>(&'a [u8]);

/// The writer knows this name, and keeps the entries in their order.
struct TapeEntries<'a>(Cursor<'a>);

impl<'a> Iterator for TapeEntries<'a> {
    type Item = (Value<'a>, Value<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        Some((Value(self.0.try_skip()?), Value(self.0.try_skip()?)))
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut cursor = Cursor::new(self.0);
        let convert = |error| pass(error, serde::ser::Error::custom);
        match cursor.next().map_err(convert)? {
            Token::Nil => serializer.serialize_none(),
            Token::Bool(value) => serializer.serialize_bool(value),
            Token::I128(bytes) => serializer.serialize_i128(i128::from_be_bytes(*bytes)),
            Token::Negative(value) => serializer.serialize_i64(value),
            Token::Unsigned(value) => serializer.serialize_u64(value),
            Token::U128(bytes) => serializer.serialize_u128(u128::from_be_bytes(*bytes)),
            Token::F32(value) => serializer.serialize_f32(value),
            Token::F64(value) => serializer.serialize_f64(value),
            Token::Str(bytes) => serializer.serialize_str(text(bytes).map_err(convert)?),
            Token::Bytes(bytes) => serializer.serialize_bytes(bytes),
            Token::Some => serializer.serialize_some(&Value(cursor.rest())),
            Token::Array(_) => {
                serializer.collect_seq(std::iter::from_fn(|| cursor.try_skip().map(Value)))
            }
            Token::Map(_) => serializer.collect_map(TapeEntries(cursor)),
        }
    }
}
