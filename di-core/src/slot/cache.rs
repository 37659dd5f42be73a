//! Handles at places that are known when a look-up is compiled.

use std::any::TypeId;
use std::cell::Cell;

use super::handle::{Handle, SlotRef};
use super::typed::Ptr;
use crate::hint::rare;
use crate::type_map::hash;

/// Of 100 types, two or three find their place taken.
const PLACES: usize = 2048;

/// One place for each type, which it may share with others. A read needs no borrow and no search.
pub(crate) struct Cache([Place; PLACES]);

/// Has a handle of the type `id`, unless that is `Vacant`.
struct Place {
    id: Cell<TypeId>,
    handle: Cell<Option<Handle>>,
}

/// No other module can name this type, so no look-up asks for it.
struct Vacant;

impl Default for Cache {
    fn default() -> Self {
        let vacant = |_| Place { id: Cell::new(TypeId::of::<Vacant>()), handle: Cell::new(None) };
        Self(std::array::from_fn(vacant))
    }
}

impl Cache {
    #[inline(always)]
    fn place(&self, id: TypeId) -> &Place {
        &self.0[hash(id) % PLACES]
    }

    #[inline(always)]
    pub fn get<T: ?Sized + 'static>(&self) -> Option<Ptr<T>> {
        let place = self.place(TypeId::of::<T>());
        if place.id.get() != TypeId::of::<T>() {
            rare();
            return None;
        }
        // SAFETY: `T` is not `Vacant`, so the place holds a slot of that type. An `Option<Handle>`
        // that is `Some` has the layout of the pointer.
        Some(unsafe { SlotRef::new(*place.handle.as_ptr().cast()).handle().assume() })
    }

    /// Keeps the slot if its place is free, so that two types never keep evicting each other.
    #[inline]
    pub fn offer(&self, slot: SlotRef<'_>) {
        let id = slot.ty().id;
        if self.place(id).id.get() == TypeId::of::<Vacant>() {
            self.place(id).handle.set(Some(slot.handle()));
            self.place(id).id.set(id);
        }
    }

    pub fn forget(&self, id: TypeId) {
        self.place(id).id.set(TypeId::of::<Vacant>());
        self.place(id).handle.set(None);
    }
}
