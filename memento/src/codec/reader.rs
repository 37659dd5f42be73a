//! The deserializer.

use serde::de::{Deserialize, Deserializer, Error as _, Expected, Unexpected, Visitor};

use super::access::{Entries, Items, Variant};
use super::cursor::{Cursor, text};
use super::fault::{Step, repeated_key, undeclared_field, unknown_field};
use super::limits::Limits;
use super::token::{NIL, SOME, Token};
use crate::error::{Error, Result};

/// Reads values from a tape. It never passes over anything in silence.
pub struct Reader<'a> {
    pub(crate) cursor: Cursor<'a>,
    pub(crate) limits: Limits,
    /// Keys that the next map may hold and that are to be passed over.
    pub(crate) removed: &'static [&'static str],
    /// Serde took a value without saying what it wanted, as `flatten` and `untagged` do, and may have
    /// dropped parts of it.
    pub(super) buffered: bool,
    /// This reader does not look into that: it is itself a part of such a check, or is under one.
    pub(super) is_probe: bool,
    /// The fields of the struct whose key was read last.
    pub(super) known: &'static [&'static str],
    pub(super) in_key: bool,
    depth: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(tape: &'a [u8], limits: &Limits) -> Self {
        let (buffered, is_probe, in_key, removed, known, depth) = Default::default();
        Self {
            cursor: Cursor::new(tape),
            limits: *limits,
            removed,
            buffered,
            is_probe,
            known,
            in_key,
            depth,
        }
    }

    /// Reads anything that serde can.
    #[inline]
    pub fn value<T: Deserialize<'a>>(&mut self) -> Result<T> {
        self.located(|input| T::deserialize(input))
    }

    /// Gives an error the position of the value that `read` starts at.
    #[inline]
    pub(crate) fn located<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let start = self.cursor.at;
        read(self).map_err(|error| error.at(start))
    }

    #[inline]
    pub(crate) fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > self.limits.max_depth { Err(self.limits.too_deep()) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn ascend(&mut self) {
        self.depth -= 1;
    }

    /// Reads one level further down.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn nest<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.descend()?;
        let value = read(self)?;
        self.ascend();
        Ok(value)
    }

    /// Moves past a `None`, or up to the content of a `Some`.
    #[inline]
    pub(crate) fn is_some(&mut self) -> bool {
        self.cursor.eat(&SOME) || !self.cursor.eat(&[NIL])
    }

    #[inline]
    pub(crate) fn array(&mut self) -> Result<usize> {
        let long = |token| if let Token::Array(len) = token { Some(len) } else { None };
        self.cursor.eat_short_array().map_or_else(|| self.expect(&"a list", long), Ok)
    }

    #[inline]
    pub(crate) fn map(&mut self) -> Result<usize> {
        let long = |token| if let Token::Map(len) = token { Some(len) } else { None };
        self.cursor.eat_short_map().map_or_else(|| self.expect(&"a map of fields", long), Ok)
    }

    /// A key that must be a string.
    #[inline]
    pub(crate) fn key(&mut self) -> Result<&'a [u8]> {
        let long = |token| if let Token::Str(name) = token { Some(name) } else { None };
        self.cursor.eat_short_str().map_or_else(|| self.expect(&"the name of a field", long), Ok)
    }

    #[cold]
    fn expect<T>(
        &mut self,
        expected: &dyn Expected,
        pick: fn(Token<'a>) -> Option<T>,
    ) -> Result<T> {
        self.located(|input| {
            input.cursor.next().and_then(|token| pick(token).ok_or_else(|| wrong(token, expected)))
        })
    }

    /// Reads a map whose keys are some of these. `entry` gets each key, and whether it is the last,
    /// with the reader at its value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn entries(
        &mut self,
        keys: &[&'static str],
        mut entry: impl FnMut(&'static str, bool, &mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut seen = 0_u32;
        for left in (0..self.map()?).rev() {
            let key_start = self.cursor;
            let key = self.key()?;
            let outcome = match keys.iter().position(|known| known.as_bytes() == key) {
                None => Err(unknown_field(keys)),
                Some(index) if seen >> index & 1 == 1 => Err(repeated_key()),
                Some(index) => {
                    seen |= 1 << index;
                    entry(keys[index], left == 0, self)
                }
            };
            outcome.map_err(|error| error.at(key_start.at).under(Step::Key(key_start.rest())))?;
        }
        Ok(())
    }

    fn visit<V: Visitor<'a>>(&mut self, token: Token<'a>, visitor: V) -> Result<V::Value> {
        match token {
            Token::Nil => visitor.visit_unit(),
            Token::Bool(value) => visitor.visit_bool(value),
            Token::I128(bytes) => visitor.visit_i128(i128::from_be_bytes(*bytes)),
            Token::Negative(value) => visitor.visit_i64(value),
            Token::Unsigned(value) => visitor.visit_u64(value),
            Token::U128(bytes) => visitor.visit_u128(u128::from_be_bytes(*bytes)),
            Token::F32(value) => visitor.visit_f32(value),
            Token::F64(value) => visitor.visit_f64(value),
            Token::Str(bytes) => visitor.visit_borrowed_str(text(bytes)?),
            Token::Bytes(bytes) => visitor.visit_borrowed_bytes(bytes),
            Token::Some => self.nest(|input| visitor.visit_some(input)),
            Token::Array(len) => Items::visit(self, len, visitor),
            Token::Map(len) => Entries::visit(self, len, None, visitor),
        }
    }

    #[inline(never)]
    fn visit_as_f32<V: Visitor<'a>>(&mut self, visitor: V) -> Result<V::Value> {
        match self.cursor.next()? {
            Token::F64(value) if value.is_finite() && (value as f32).is_infinite() => {
                Err(Error::invalid_value(Unexpected::Other(&format!("{value:e}")), &visitor))
            }
            Token::F64(value) => visitor.visit_f32(value as f32),
            other => self.visit(other, visitor),
        }
    }

    #[inline(never)]
    fn visit_as_integer<V: Visitor<'a>>(&mut self, visitor: V) -> Result<V::Value> {
        match self.cursor.next()? {
            Token::Negative(value) => visitor.visit_i64(value),
            other => self.visit(self.respelled_integer(other), visitor),
        }
    }

    /// An integer as other writers of JSON spell it: `3.0`, or `"3"` as a key.
    fn respelled_integer(&self, token: Token<'a>) -> Token<'a> {
        const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
        let number = match token {
            Token::F64(value) if value.fract() == 0.0 && value.abs() < EXACT => Some(value as i128),
            Token::Str(key) if self.in_key => {
                str::from_utf8(key).ok().and_then(|key| key.parse().ok())
            }
            _ => None,
        };
        let fit =
            |n: i128| n.try_into().map(Token::Unsigned).or(n.try_into().map(Token::Negative)).ok();
        number.and_then(fit).unwrap_or(token)
    }
}

#[cold]
pub(super) fn wrong(found: Token<'_>, expected: &dyn Expected) -> Error {
    Error::invalid_type(found.unexpected(), expected)
}

macro_rules! integers {
    ($($method:ident)*) => {$(
        #[inline]
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
            match self.cursor.eat_unsigned() {
                Some(value) => visitor.visit_u64(value),
                None => self.visit_as_integer(visitor),
            }
        }
    )*};
}

macro_rules! as_written {
    ($($method:ident($($unused:ty),*))*) => {$(
        #[inline]
        fn $method<V: Visitor<'a>>(self, $(_: $unused,)* visitor: V) -> Result<V::Value> {
            let token = self.cursor.next()?;
            self.visit(token, visitor)
        }
    )*};
}

macro_rules! sequences {
    ($($method:ident($($unused:ty),*))*) => {$(
        #[inline]
        fn $method<V: Visitor<'a>>(self, $(_: $unused,)* visitor: V) -> Result<V::Value> {
            let len = self.array()?;
            Items::visit(self, len, visitor)
        }
    )*};
}

impl<'a> Deserializer<'a> for &mut Reader<'a> {
    type Error = Error;

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    as_written! {
        deserialize_bool() deserialize_f64() deserialize_char()
        deserialize_bytes() deserialize_byte_buf() deserialize_unit() deserialize_unit_struct(&'static str)
        deserialize_map()
    }

    sequences! { deserialize_seq() deserialize_tuple(usize) deserialize_tuple_struct(&'static str, usize) }

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.buffered = true;
        self.deserialize_map(visitor)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.cursor.eat_f32().or_else(|| self.cursor.eat_f64_as_f32()) {
            Some(value) => visitor.visit_f32(value),
            None => self.visit_as_f32(visitor),
        }
    }

    #[inline]
    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.cursor.eat_short_str() {
            Some(bytes) => visitor.visit_borrowed_str(text(bytes)?),
            None => self.deserialize_map(visitor),
        }
    }

    #[inline]
    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.cursor.next()? {
            Token::Str(name) => visitor.visit_borrowed_str(text(name)?),
            // The other keys of a flattened map.
            other => self.visit(other, visitor),
        }
    }

    #[inline]
    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.is_some() {
            self.nest(|input| visitor.visit_some(input))
        } else {
            visitor.visit_none()
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        self.nest(|input| visitor.visit_newtype_struct(input))
    }

    fn deserialize_struct<V>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value>
    where
        V: Visitor<'a>,
    {
        let len = self.map()?;
        Entries::visit(self, len, Some(fields), visitor)
    }

    fn deserialize_enum<V>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value>
    where
        V: Visitor<'a>,
    {
        Variant::visit(self, visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, _: V) -> Result<V::Value> {
        Err(undeclared_field(self.known))
    }
}
