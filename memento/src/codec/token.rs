//! The items of which a tape consists.

use serde::de::Unexpected;

pub(super) const NIL: u8 = 0xc0;
/// Marks a `Some` whose content would otherwise read as `None`. To other MessagePack readers it is
/// the start of a map with one entry, whose key is an extension value.
pub(super) const SOME: [u8; 4] = [0x81, 0xd4, 0, 0];
/// The extension types of integers that need more than 64 bits.
pub(super) const EXT_U128: u8 = 1;
pub(super) const EXT_I128: u8 = 2;

/// A scalar, or the start of a container. The variants are declared in key order.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Token<'a> {
    Nil,
    Bool(bool),
    I128(&'a [u8; 16]),
    Negative(i64),
    Unsigned(u64),
    U128(&'a [u8; 16]),
    F32(f32),
    F64(f64),
    /// Not yet checked to be UTF-8: keys are only compared.
    Str(&'a [u8]),
    Bytes(&'a [u8]),
    /// One value follows.
    Some,
    /// This many values follow.
    Array(usize),
    /// This many keys follow, each with its value.
    Map(usize),
}

impl Token<'_> {
    /// The number of values directly inside.
    #[inline]
    pub fn children(self) -> usize {
        match self {
            Self::Some => 1,
            Self::Array(len) => len,
            Self::Map(len) => len * 2,
            _ => 0,
        }
    }

    pub(super) fn unexpected(&self) -> Unexpected<'_> {
        match *self {
            Self::Nil => Unexpected::Other("null"),
            Self::Bool(value) => Unexpected::Bool(value),
            Self::Negative(value) => Unexpected::Signed(value),
            Self::Unsigned(value) => Unexpected::Unsigned(value),
            Self::I128(_) | Self::U128(_) => Unexpected::Other("128-bit integer"),
            Self::F32(value) => Unexpected::Float(value.into()),
            Self::F64(value) => Unexpected::Float(value),
            Self::Str(text) => {
                str::from_utf8(text).map_or(Unexpected::Bytes(text), Unexpected::Str)
            }
            Self::Bytes(bytes) => Unexpected::Bytes(bytes),
            Self::Some => Unexpected::Option,
            Self::Array(_) => Unexpected::Seq,
            Self::Map(_) => Unexpected::Map,
        }
    }
}
