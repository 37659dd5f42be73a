//! The identity of a game object.

use std::fmt;

/// Multiplying by this scatters ids, and other numbers that lie close together, over the upper bits.
pub(crate) const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// Names a game object. This is how one object remembers another: it is `Copy`, and it can be saved.
///
/// An engine counts its ids upwards and never gives one out twice, so the id of a destroyed object
/// names nothing. Restoring a snapshot rewinds that count: an id kept outside saved state may then
/// come to name another object. The default id never names anything.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub(crate) u64);

impl ObjectId {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ROOT: Self = Self(1);
    /// Transient objects count from here, so they never shift the ids that a save holds. The range
    /// ends below 2^53, the last integer that every JSON reader keeps exact.
    pub(crate) const FIRST_TRANSIENT: Self = Self(1 << 52);

    #[inline]
    pub(crate) fn is_transient(self) -> bool {
        self >= Self::FIRST_TRANSIENT
    }
}

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.checked_sub(Self::FIRST_TRANSIENT.0) {
            Some(number) => write!(f, "#t{number}"),
            None => write!(f, "#{}", self.0),
        }
    }
}

impl fmt::Debug for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
