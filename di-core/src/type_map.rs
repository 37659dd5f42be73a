//! A table keyed by `TypeId`, for look-ups that inline to a few instructions.
//!
//! A `TypeId` is already a hash, and a constant at each call site. Linear probing on it is several
//! times as fast as `HashMap` with a pass-through hasher.

use std::any::TypeId;
use std::hash::{Hash, Hasher};

/// An entry that carries its own key.
pub(crate) trait Keyed {
    fn key(&self) -> TypeId;
}

impl<V> Keyed for (TypeId, V) {
    #[inline(always)]
    fn key(&self) -> TypeId {
        self.0
    }
}

/// Entries are never removed: a program has only so many types.
pub(crate) struct TypeMap<E> {
    /// Empty or a power of two long, and never full.
    places: Box<[Option<E>]>,
    len: usize,
}

impl<E> Default for TypeMap<E> {
    fn default() -> Self {
        Self { places: Box::default(), len: 0 }
    }
}

impl<E: Keyed> TypeMap<E> {
    #[inline(always)]
    pub fn get(&self, key: TypeId) -> Option<&E> {
        let mut at = hash(key);
        loop {
            let entry = self.places.get(at & self.places.len().wrapping_sub(1))?.as_ref()?;
            if entry.key() == key {
                return Some(entry);
            }
            at = at.wrapping_add(1);
        }
    }

    #[inline]
    pub fn get_or_insert_with(&mut self, key: TypeId, new: impl FnOnce() -> E) -> &mut E {
        // A quarter full at most, so that nearly every look-up ends at its first probe.
        if self.len * 4 >= self.places.len() {
            self.grow();
        }
        let at = self.place_of(key);
        self.len += usize::from(self.places[at].is_none());
        self.places[at].get_or_insert_with(new)
    }

    fn place_of(&self, key: TypeId) -> usize {
        let mask = self.places.len() - 1;
        let mut at = hash(key) & mask;
        while self.places[at].as_ref().is_some_and(|entry| entry.key() != key) {
            at = (at + 1) & mask;
        }
        at
    }

    fn grow(&mut self) {
        // Plain loops, since this is compiled for each kind of entry.
        let len = (self.places.len() * 2).max(4);
        let mut places = Vec::with_capacity(len);
        while places.len() < len {
            places.push(None);
        }
        for place in &mut std::mem::replace(&mut self.places, places.into_boxed_slice()) {
            if let Some(entry) = place {
                let at = self.place_of(entry.key());
                self.places[at] = place.take();
            }
        }
    }
}

#[inline(always)]
pub(crate) fn hash(key: TypeId) -> usize {
    struct PassThrough(u64);
    impl Hasher for PassThrough {
        #[inline(always)]
        fn write_u64(&mut self, bits: u64) {
            self.0 ^= bits;
        }
        fn write(&mut self, bytes: &[u8]) {
            self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
        }
        #[inline(always)]
        fn finish(&self) -> u64 {
            self.0
        }
    }
    let mut hasher = PassThrough(0);
    key.hash(&mut hasher);
    hasher.finish() as usize
}
