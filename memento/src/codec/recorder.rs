//! Copies whatever a deserializer holds to a tape.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::emit::{Shape, Tape};
use super::json::Tag;

pub(crate) struct Recorder {
    pub tape: Tape,
    /// The source is JSON, where an object may be a [`Tag`] with its content.
    has_tags: bool,
    levels_left: usize,
    pub too_deep: bool,
    /// Fails once this many tokens are copied, which makes the source say where it is.
    pub tokens_left: usize,
}

impl Recorder {
    pub(super) fn verbatim() -> Self {
        Self { has_tags: false, ..Self::of_json(usize::MAX) }
    }

    pub fn of_json(levels: usize) -> Self {
        Self {
            tape: Tape::default(),
            has_tags: true,
            levels_left: levels,
            too_deep: false,
            tokens_left: usize::MAX,
        }
    }

    #[inline]
    fn count<E: Error>(&mut self) -> Result<(), E> {
        self.tokens_left = self.tokens_left.checked_sub(1).ok_or_else(|| E::custom("stopped"))?;
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn nest<E: Error>(&mut self, copy: impl FnOnce(&mut Self) -> Result<(), E>) -> Result<(), E> {
        self.count()?;
        if self.levels_left == 0 {
            self.too_deep = true;
            return Err(E::custom("too deep"));
        }
        self.levels_left -= 1;
        copy(self)?;
        self.levels_left += 1;
        Ok(())
    }

    fn tagged<'de, A: MapAccess<'de>>(&mut self, tag: Tag, mut map: A) -> Result<(), A::Error> {
        match tag {
            Tag::Some => {
                self.tape.some();
                map.next_value_seed(&mut *self)?;
            }
            Tag::Map => map.next_value_seed(Pairs(self))?,
            scalar => {
                scalar.parse(&map.next_value::<String>()?, &mut self.tape).map_err(Error::custom)?
            }
        }
        match map.next_key::<String>()? {
            None => Ok(()),
            Some(key) => Err(Error::custom(format_args!(
                "`{}` must stand alone, and {key:?} follows",
                tag.key()
            ))),
        }
    }
}

/// Implements `DeserializeSeed` for a visitor that takes whatever comes.
macro_rules! seed {
    ($($visitor:ty => $value:ty),*) => {$(
        impl<'de> DeserializeSeed<'de> for $visitor {
            type Value = $value;

            #[inline]
            fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<$value, D::Error> {
                deserializer.deserialize_any(self)
            }
        }
    )*};
}

seed!(&mut Recorder => (), Pairs<'_> => (), Pair<'_> => (), FirstKey<'_> => Option<Tag>);

macro_rules! scalars {
    ($($method:ident($($value:ident: $ty:ty)?) => $emit:ident,)*) => {$(
        #[inline]
        fn $method<E: Error>(self, $($value: $ty)?) -> Result<(), E> {
            self.tape.$emit($($value)?);
            self.count()
        }
    )*};
}

impl<'de> Visitor<'de> for &mut Recorder {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    scalars! {
        visit_unit() => nil,
        visit_none() => nil,
        visit_bool(value: bool) => bool,
        visit_i64(value: i64) => signed,
        visit_i128(value: i128) => i128,
        visit_u64(value: u64) => unsigned,
        visit_u128(value: u128) => u128,
        visit_f32(value: f32) => f32,
        visit_f64(value: f64) => f64,
        visit_str(value: &str) => str,
        visit_bytes(value: &[u8]) => bytes,
    }

    fn visit_some<D: Deserializer<'de>>(self, content: D) -> Result<(), D::Error> {
        self.tape.some();
        self.deserialize(content)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.nest(|this| {
            let (open, mut len) = (this.tape.open(Shape::Array, 0), 0);
            while items.next_element_seed(&mut *this)?.is_some() {
                len += 1;
            }
            this.tape.close(open, len);
            Ok(())
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        self.nest(|this| {
            let start = this.tape.len();
            let (open, mut len) = (this.tape.open(Shape::Map, 0), 0);
            let mut has_key = if this.has_tags {
                let first = map.next_key_seed(FirstKey(this))?;
                if let Some(Some(tag)) = first {
                    this.tape.0.truncate(start);
                    return this.tagged(tag, map);
                }
                first.is_some()
            } else {
                map.next_key_seed(&mut *this)?.is_some()
            };
            while has_key {
                map.next_value_seed(&mut *this)?;
                len += 1;
                has_key = map.next_key_seed(&mut *this)?.is_some();
            }
            this.tape.close(open, len);
            Ok(())
        })
    }
}

/// Copies the first key of a JSON object, unless it is a tag.
struct FirstKey<'r>(&'r mut Recorder);

impl Visitor<'_> for FirstKey<'_> {
    type Value = Option<Tag>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    #[inline]
    fn visit_str<E: Error>(self, key: &str) -> Result<Option<Tag>, E> {
        match Tag::from_key(key.as_bytes()) {
            None => self.0.visit_str(key).map(|()| None),
            tag => Ok(tag),
        }
    }
}

/// Copies `[[key, value], ..]` as a map.
struct Pairs<'r>(&'r mut Recorder);

impl<'de> Visitor<'de> for Pairs<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of `[key, value]` pairs")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pairs: A) -> Result<(), A::Error> {
        let (open, mut len) = (self.0.tape.open(Shape::Map, 0), 0);
        while pairs.next_element_seed(Pair(self.0))?.is_some() {
            len += 1;
        }
        self.0.tape.close(open, len);
        Ok(())
    }
}

struct Pair<'r>(&'r mut Recorder);

impl<'de> Visitor<'de> for Pair<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a `[key, value]` pair")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pair: A) -> Result<(), A::Error> {
        (0..2).try_for_each(|len| {
            pair.next_element_seed(&mut *self.0)?.ok_or_else(|| Error::invalid_length(len, &self))
        })
    }
}
