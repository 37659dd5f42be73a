//! The names of objects, values and types.

use std::fmt;
use std::sync::Arc;

use smallvec::SmallVec;

const INLINE: usize = 14;

/// A two-word string. Most object names fit inline, which keeps the allocator out of spawning.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Name {
    Short { len: u8, bytes: [u8; INLINE] },
    Long(Arc<String>),
}

impl Default for Name {
    #[inline]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Name {
    pub const EMPTY: Self = Self::Short { len: 0, bytes: [0; INLINE] };

    #[inline(always)]
    pub fn new(text: &str) -> Self {
        if text.len() > INLINE {
            return Self::long(text);
        }
        // Through an integer, since that folds to a constant for a literal, where a copy of a slice
        // is put together in memory.
        let packed = text.bytes().rfold(0, |packed: u128, byte| packed << 8 | u128::from(byte));
        let [bytes @ .., _, _] = packed.to_le_bytes();
        Self::Short { len: text.len() as u8, bytes }
    }

    #[cold]
    fn long(text: &str) -> Self {
        Self::Long(Arc::new(text.to_owned()))
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Short { len, bytes } => {
                str::from_utf8(&bytes[..usize::from(*len)]).expect("a name is copied from a `str`")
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
