//! Handles at places that are known when a look-up is compiled.

use std::any::TypeId;
use std::cell::Cell;

use super::handle::{Handle, Ptr, Tagged};
use crate::type_map::hash;

/// Of 100 types, about 5 find their place taken.
const PLACES: usize = 1024;

/// One place for each type, which it may share with others. A read needs no borrow and no search.
pub(crate) struct Cache([Cell<Tagged>; PLACES]);

impl Default for Cache {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Cell::new(Tagged::new(TypeId::of::<()>(), None))))
    }
}

impl Cache {
    #[inline(always)]
    fn place(&self, id: TypeId) -> &Cell<Tagged> {
        &self.0[hash(id) % PLACES]
    }

    #[inline(always)]
    pub fn get<T: ?Sized + 'static>(&self) -> Option<Ptr<T>> {
        // SAFETY: `Tagged::get` runs no code that could set the cell while this reference lives.
        unsafe { &*self.place(TypeId::of::<T>()).as_ptr() }.get()
    }

    /// Keeps the handle if its place is free, so that two types never keep evicting each other.
    #[inline]
    pub fn offer(&self, id: TypeId, handle: impl FnOnce() -> Option<Handle>) {
        // SAFETY: as in `get`.
        if unsafe { &*self.place(id).as_ptr() }.is_empty() {
            self.place(id).set(Tagged::new(id, handle()));
        }
    }

    pub fn forget(&self, id: TypeId) {
        self.place(id).set(Tagged::new(id, None));
    }
}
