//! The names of objects, values and types.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZero;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::id::GOLDEN_RATIO;

const INLINE: usize = 15;

/// A two-word string. Most object names fit inline, which keeps the allocator out of spawning.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Name {
    Short(Short),
    Long(Arc<String>),
}

#[derive(Clone, Eq)]
#[repr(C)]
pub(crate) struct Short {
    bytes: [u8; INLINE],
    /// The length plus one, which leaves zero for the compiler to mark a long name with.
    end: NonZero<u8>,
}

impl Short {
    /// All of it, in a form that is several times as quick to compare as its bytes are. No part spans
    /// two words, since such a read would wait for the writes that have just made the name.
    #[inline(always)]
    pub fn key(&self) -> (NonZero<u8>, u64, u32, u32) {
        let quarter = |at: usize| u32::from_le_bytes(part(&self.bytes[at..]));
        (self.end, u64::from_le_bytes(part(&self.bytes)), quarter(8), quarter(INLINE - 4))
    }
}

#[inline(always)]
fn part<const N: usize>(bytes: &[u8]) -> [u8; N] {
    *bytes.first_chunk().expect("a name has room for the part")
}

impl PartialEq for Short {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Hash for Short {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.bytes);
    }
}

impl Default for Name {
    #[inline]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Name {
    pub const EMPTY: Self = Self::Short(Short { bytes: [0; INLINE], end: NonZero::<u8>::MIN });

    #[inline(always)]
    pub fn new(text: &str) -> Self {
        if text.len() > INLINE {
            return Self::long(text);
        }
        // Through an integer, since that folds to a constant for a literal, where a copy of a slice
        // is put together in memory.
        let packed = text.bytes().rfold(0, |packed: u128, byte| packed << 8 | u128::from(byte));
        let [bytes @ .., _] = packed.to_le_bytes();
        Self::Short(Short { bytes, end: NonZero::<u8>::MIN.saturating_add(text.len() as u8) })
    }

    #[cold]
    fn long(text: &str) -> Self {
        Self::Long(Arc::new(text.to_owned()))
    }

    /// Tells most names apart.
    #[inline(always)]
    pub fn digest(&self) -> u8 {
        let (first, last) = match self {
            Self::Short(short) => {
                let (_, first, middle, last) = short.key();
                (first, u64::from(middle) | u64::from(last) << 32)
            }
            Self::Long(text) => {
                let word = |at: usize| u64::from_le_bytes(part(&text.as_bytes()[at..]));
                (word(0), word(text.len() - 8))
            }
        };
        ((first ^ last.swap_bytes()).wrapping_mul(GOLDEN_RATIO) >> 56) as u8
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Short(Short { bytes, end }) => {
                str::from_utf8(&bytes[..usize::from(end.get() - 1)])
                    .expect("a name is copied from a `str`")
            }
            Self::Long(text) => text,
        }
    }
}

/// A type's name as its author writes it: `Pool<Bullet>` for `game::Pool<game::weapons::Bullet>`.
pub(crate) fn bare(type_name: &str) -> String {
    let in_path = |c: char| c.is_alphanumeric() || "_:{}#".contains(c);
    type_name
        .split_inclusive(|c| !in_path(c))
        .filter_map(|piece| piece.rsplit("::").next())
        .collect()
}

/// How messages refer to a type, or to a named value of it.
pub(crate) fn quoted(type_name: &str, name: Option<&str>) -> String {
    match name {
        Some(name) => format!("`{}` named {name:?}", bare(type_name)),
        None => format!("`{}`", bare(type_name)),
    }
}

/// As [`quoted`], after "a" or "an".
pub(crate) fn one(type_name: &str, name: Option<&str>) -> String {
    let quoted = quoted(type_name, name);
    let is_vowel = |letter| "AEIO".contains(letter);
    format!("{} {quoted}", if quoted[1..].starts_with(is_vowel) { "an" } else { "a" })
}

/// An object's path, for a message. A very long one is cut.
pub(crate) struct Path(SmallVec<[Name; 4]>);

impl Path {
    const SHOWN: usize = 24;

    /// Takes the object's name, then those of its ancestors below the root.
    pub fn new<'a>(upwards: impl Iterator<Item = &'a Name>) -> Self {
        Self(upwards.take(Self::SHOWN + 1).cloned().collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.len() {
            0 => f.write_str("/")?,
            len if len > Self::SHOWN => f.write_str("/…")?,
            _ => {}
        }
        self.0.iter().take(Self::SHOWN).rev().try_for_each(|name| write!(f, "/{}", name.as_str()))
    }
}
