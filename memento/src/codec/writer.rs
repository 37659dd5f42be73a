//! The serializer.

use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use super::compound::Compound;
use super::emit::{Shape, Tape};
use super::fault::Step;
use super::limits::Limits;
use super::order::is_named;
use crate::error::{Error, Result};

/// Writes values to a tape.
pub struct Writer {
    pub(crate) tape: Tape,
    pub(crate) limits: Limits,
    /// The tape is for a file, so whatever would not load again is refused. Otherwise it is for a
    /// checksum or a diff, which cannot fail.
    pub(crate) for_file: bool,
    /// Something was written whose `Deserialize` may not accept what its `Serialize` produced.
    pub(crate) in_doubt: bool,
    /// Where each entry starts, for the open containers that are to be sorted.
    pub(super) entry_starts: Vec<usize>,
    depth: usize,
}

impl Writer {
    pub(crate) fn for_file(limits: &Limits) -> Self {
        Self {
            tape: Tape::default(),
            limits: *limits,
            for_file: true,
            in_doubt: false,
            entry_starts: Vec::new(),
            depth: 0,
        }
    }

    pub(crate) fn in_memory() -> Self {
        Self { for_file: false, ..Self::for_file(&Limits::NONE) }
    }

    /// Writes anything that serde can.
    #[inline]
    pub fn value<T: Serialize + 'static>(&mut self, value: &T) -> Result<()> {
        self.in_doubt |= !always_loads(std::any::TypeId::of::<T>());
        value.serialize(self)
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

    /// Writes one level further down.
    #[inline]
    pub(crate) fn nest(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.descend()?;
        write(self)?;
        self.ascend();
        Ok(())
    }

    #[inline]
    pub(crate) fn some(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let start = self.tape.len();
        self.nest(write)?;
        self.tape.wrap_in_some(start);
        Ok(())
    }

    #[inline]
    fn variant(&mut self, name: &'static str) {
        self.tape.start(Shape::Map, 1);
        self.tape.str(name);
    }
}

#[inline(always)]
fn always_loads(ty: std::any::TypeId) -> bool {
    macro_rules! one_of {
        ($($plain:ty),*) => { $(ty == const { std::any::TypeId::of::<$plain>() })||* };
    }
    one_of!(
        f32, bool, u32, i32, String, f64, u8, u16, u64, usize, i8, i16, i64, [f32; 2], [f32; 3],
        [f32; 4]
    )
}

macro_rules! scalars {
    ($($method:ident($ty:ty) => $emit:ident,)*) => {$(
        #[inline]
        fn $method(self, value: $ty) -> Result<()> {
            self.tape.$emit(value.into());
            Ok(())
        }
    )*};
}

impl<'w> Serializer for &'w mut Writer {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Compound<'w>;
    type SerializeTuple = Compound<'w>;
    type SerializeTupleStruct = Compound<'w>;
    type SerializeTupleVariant = Compound<'w>;
    type SerializeMap = Compound<'w>;
    type SerializeStruct = Compound<'w>;
    type SerializeStructVariant = Compound<'w>;

    scalars! {
        serialize_bool(bool) => bool,
        serialize_i8(i8) => signed,
        serialize_i16(i16) => signed,
        serialize_i32(i32) => signed,
        serialize_i64(i64) => signed,
        serialize_i128(i128) => i128,
        serialize_u8(u8) => unsigned,
        serialize_u16(u16) => unsigned,
        serialize_u32(u32) => unsigned,
        serialize_u64(u64) => unsigned,
        serialize_u128(u128) => u128,
        serialize_f32(f32) => f32,
        serialize_f64(f64) => f64,
        serialize_str(&str) => str,
        serialize_bytes(&[u8]) => bytes,
    }

    fn serialize_char(self, value: char) -> Result<()> {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    #[inline]
    fn serialize_unit(self) -> Result<()> {
        self.tape.nil();
        Ok(())
    }

    #[inline]
    fn serialize_none(self) -> Result<()> {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        self.some(|out| value.serialize(out))
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<()> {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result<()> {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Result<()> {
        self.nest(|out| value.serialize(out))
    }

    fn serialize_newtype_variant<T>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<()>
    where
        T: Serialize + ?Sized,
    {
        self.variant(variant);
        self.nest(|out| value.serialize(out)).map_err(|error| error.under(Step::Field(variant)))
    }

    #[inline]
    fn serialize_seq(self, len: Option<usize>) -> Result<Compound<'w>> {
        Compound::open(self, Shape::Array, len.unwrap_or(0))
    }

    #[inline]
    fn serialize_tuple(self, len: usize) -> Result<Compound<'w>> {
        Compound::open(self, Shape::Array, len)
    }

    #[inline]
    fn serialize_tuple_struct(self, _: &'static str, len: usize) -> Result<Compound<'w>> {
        Compound::open(self, Shape::Array, len)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        len: usize,
    ) -> Result<Compound<'w>> {
        self.variant(name);
        Compound::open(self, Shape::Array, len)?.of_variant(name)
    }

    fn serialize_map(self, len: Option<usize>) -> Result<Compound<'w>> {
        Ok(Compound::open(self, Shape::Map, len.unwrap_or(0))?.sorted(true))
    }

    #[inline]
    fn serialize_struct(self, _: &'static str, len: usize) -> Result<Compound<'w>> {
        Compound::open(self, Shape::Map, len)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        len: usize,
    ) -> Result<Compound<'w>> {
        self.variant(name);
        Compound::open(self, Shape::Map, len)?.of_variant(name)
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Result<()> {
        let mut items = items.into_iter();
        let len = items.size_hint().0;
        let mut seq = Compound::open(self, Shape::Array, len)?
            .sorted(len != 1 && is_named::<I>(&["HashSet"]));
        items.try_for_each(|item| seq.serialize_element(&item))?;
        SerializeSeq::end(seq)
    }

    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(
        self,
        entries: I,
    ) -> Result<()> {
        let mut entries = entries.into_iter();
        let ordered = is_named::<I>(&["IndexMap", "LinkedHashMap", "TapeEntries"]);
        let mut map = Compound::open(self, Shape::Map, entries.size_hint().0)?.sorted(!ordered);
        entries.try_for_each(|(key, value)| map.serialize_entry(&key, &value))?;
        SerializeMap::end(map)
    }
}
