//! Reads the contents of sequences, maps and enums.

use std::marker::PhantomData;

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess,
    Visitor,
};

use super::cursor::text;
use super::fault::{Step, repeated_key, wrong_count};
use super::order::find_repeat;
use super::reader::{Reader, wrong};
use super::token::Token;
use crate::error::{Error, Result};

pub(super) struct Items<'r, 'a> {
    input: &'r mut Reader<'a>,
    len: usize,
    done: usize,
}

impl<'a> Items<'_, 'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn visit<V: Visitor<'a>>(
        input: &mut Reader<'a>,
        len: usize,
        visitor: V,
    ) -> Result<V::Value> {
        input.descend()?;
        input.removed = &[];
        let mut items = Items { input, len, done: 0 };
        let value = visitor.visit_seq(&mut items)?;
        if items.done < len {
            return Err(wrong_count(items.done, len));
        }
        input.ascend();
        Ok(value)
    }
}

impl<'a> SeqAccess<'a> for Items<'_, 'a> {
    type Error = Error;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if self.done == self.len {
            return Ok(None);
        }
        self.done += 1;
        let start = self.input.cursor.at;
        match seed.deserialize(&mut *self.input) {
            Ok(item) => Ok(Some(item)),
            Err(error) => Err(error.at(start).under(Step::Index(self.done - 1))),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_element<T: Deserialize<'a>>(&mut self) -> Result<Option<T>> {
        self.next_element_seed(PhantomData)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.len - self.done)
    }
}

pub(super) struct Entries<'r, 'a> {
    input: &'r mut Reader<'a>,
    left: usize,
    removed: &'static [&'static str],
    /// A struct's fields. A struct notices a repeated key by itself, and a map does not.
    fields: Option<&'static [&'static str]>,
    key_starts: Vec<usize>,
    last_key: usize,
}

impl<'a> Entries<'_, 'a> {
    pub fn visit<V: Visitor<'a>>(
        input: &mut Reader<'a>,
        len: usize,
        fields: Option<&'static [&'static str]>,
        visitor: V,
    ) -> Result<V::Value> {
        input.descend()?;
        let removed = std::mem::take(&mut input.removed);
        let mut entries =
            Entries { input, left: len, removed, fields, key_starts: Vec::new(), last_key: 0 };
        let value = visitor.visit_map(&mut entries)?;
        entries.finish(len)?;
        Ok(value)
    }

    fn finish(&mut self, len: usize) -> Result<()> {
        if self.advance()? {
            return Err(wrong_count(len - self.left - 1, len));
        }
        if let Some(start) = find_repeat(self.input.cursor.tape, &mut self.key_starts) {
            self.last_key = start;
            return Err(self.locate(repeated_key(), start));
        }
        self.input.ascend();
        Ok(())
    }

    /// Moves to the next key that is wanted.
    fn advance(&mut self) -> Result<bool> {
        while self.left > 0 {
            self.left -= 1;
            if !self.input.pass_removed(self.removed)? {
                self.last_key = self.input.cursor.at;
                if self.fields.is_none() {
                    self.key_starts.push(self.last_key);
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[cold]
    fn locate(&self, error: Error, start: usize) -> Error {
        error.at(start).under(Step::Key(&self.input.cursor.tape[self.last_key..]))
    }
}

impl<'a> MapAccess<'a> for Entries<'_, 'a> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if !self.advance()? {
            return Ok(None);
        }
        self.input.in_key = true;
        let key = seed.deserialize(&mut *self.input);
        self.input.in_key = false;
        key.map(Some).map_err(|error| self.locate(error, self.last_key))
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value> {
        self.input.known = self.fields.unwrap_or_default();
        let start = self.input.cursor.at;
        seed.deserialize(&mut *self.input).map_err(|error| self.locate(error, start))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left)
    }
}

/// The content of a variant that has one.
pub(super) struct Variant<'r, 'a> {
    input: &'r mut Reader<'a>,
    name: &'a str,
}

impl<'a> Variant<'_, 'a> {
    pub fn visit<V: Visitor<'a>>(input: &mut Reader<'a>, visitor: V) -> Result<V::Value> {
        match input.cursor.next()? {
            Token::Str(name) => visitor.visit_enum(BorrowedStrDeserializer::new(text(name)?)),
            Token::Map(1) => {
                let name = text(input.key()?)?;
                let value = input.nest(|input| visitor.visit_enum(Variant { input, name }));
                value.map_err(|error| error.under(Step::Field(name)))
            }
            other => Err(wrong(other, &visitor)),
        }
    }
}

impl<'a> EnumAccess<'a> for Variant<'_, 'a> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(BorrowedStrDeserializer::<Error>::new(self.name))?, self))
    }
}

impl<'a> VariantAccess<'a> for Variant<'_, 'a> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        self.input.value()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value> {
        self.input.located(|input| seed.deserialize(input))
    }

    fn tuple_variant<V: Visitor<'a>>(self, len: usize, visitor: V) -> Result<V::Value> {
        self.input.deserialize_tuple(len, visitor)
    }

    fn struct_variant<V: Visitor<'a>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.input.deserialize_struct("", fields, visitor)
    }
}
