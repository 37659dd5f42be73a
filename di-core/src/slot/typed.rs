//! Handles whose type is known.

use std::any::TypeId;
use std::mem::{self, ManuallyDrop};
use std::ptr::NonNull;

use super::handle::{Handle, SlotRef};
use super::header::Slot;

/// A typed [`Handle`], or nothing. `UnsafeCell` makes it invariant in `T`.
pub(crate) struct Ptr<T: ?Sized>(pub(super) Option<NonNull<Slot<T>>>);

impl Handle {
    /// The same slot under its own type, or the handle back.
    #[inline(always)]
    pub fn downcast<T: ?Sized + 'static>(self) -> Result<Ptr<T>, Self> {
        if self.slot().ty().id != TypeId::of::<T>() {
            return Err(self);
        }
        // SAFETY: the type was just checked.
        Ok(unsafe { self.assume() })
    }

    /// # Safety
    /// The slot's type is `T`.
    #[inline(always)]
    pub(super) unsafe fn assume<T: ?Sized>(self) -> Ptr<T> {
        // SAFETY: `T` is a slot's type, so it is sized and the pointer to it is thin. The count
        // moves to the new pointer.
        Ptr(Some(unsafe { mem::transmute_copy(&ManuallyDrop::new(self).0) }))
    }
}

impl<T: ?Sized> Ptr<T> {
    pub const EMPTY: Self = Self(None);

    #[inline(always)]
    #[expect(clippy::manual_map, reason = "a closure is a call in a debug build")]
    pub fn slot(&self) -> Option<SlotRef<'_>> {
        match self.0 {
            // SAFETY: `self` holds the slot.
            Some(slot) => Some(unsafe { SlotRef::new(slot.cast()) }),
            None => None,
        }
    }

    /// The same slot as a trait object. Empty if the value is gone.
    pub fn unsize<U: ?Sized>(self, coerce: fn(&Slot<T>) -> &Slot<U>) -> Ptr<U> {
        let Some(slot) = self.0.filter(|_| self.slot().is_some_and(SlotRef::is_alive)) else {
            return Ptr::EMPTY;
        };
        // SAFETY: the slot is held and initialized, and all of it is in cells.
        let wide = NonNull::from(coerce(unsafe { slot.as_ref() }));
        // `Slot` is opaque, so only a coercion can yield a `Slot<U>` at the same address.
        assert_eq!(wide.addr(), slot.addr(), "a coercion keeps the address");
        mem::forget(self);
        Ptr(Some(wide))
    }
}

impl<T: ?Sized> Clone for Ptr<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        mem::forget(self.slot().map(SlotRef::handle));
        Self(self.0)
    }
}

impl<T: ?Sized> Drop for Ptr<T> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(slot) = self.0 {
            drop(Handle(slot.cast()));
        }
    }
}

/// A table's key beside a handle of that type, so that one comparison both finds and checks it.
pub(crate) struct Tagged {
    id: TypeId,
    handle: Option<Handle>,
}

impl Tagged {
    /// Keeps the handle only if it is of the type `id`.
    #[inline]
    pub fn new(id: TypeId, handle: Option<Handle>) -> Self {
        Self { id, handle: handle.filter(|handle| handle.slot().ty().id == id) }
    }

    #[inline(always)]
    pub fn id(&self) -> TypeId {
        self.id
    }

    #[inline(always)]
    pub fn slot(&self) -> Option<SlotRef<'_>> {
        self.handle.as_ref().map(Handle::slot)
    }

    #[inline(always)]
    pub fn get<T: ?Sized + 'static>(&self) -> Option<Ptr<T>> {
        let handle = self.handle.as_ref().filter(|_| self.id == TypeId::of::<T>())?;
        // SAFETY: the handle is of the type `id`, which is `T`.
        Some(unsafe { handle.clone().assume() })
    }
}
