//! Handles whose type is known.

use std::any::TypeId;
use std::hint::unreachable_unchecked;
use std::mem::{self, ManuallyDrop};
use std::ptr::NonNull;

use super::handle::{Handle, SlotRef};
use super::header::{Slot, UNFILLED};

/// A typed [`Handle`], or nothing. `UnsafeCell` makes it invariant in `T`.
///
/// An empty one points to [`UNFILLED`], so that a borrow makes one test and not two. Only a wide
/// pointer, which cannot be made without a value, is `None` instead.
pub(crate) struct Ptr<T: ?Sized>(Option<NonNull<Slot<T>>>);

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
        let slot = ManuallyDrop::new(self).0;
        // SAFETY: a handle holds a real slot. `T` is its type, so that is sized and the pointer to it is
        // thin. The count moves to the new pointer.
        unsafe {
            if slot == UNFILLED {
                unreachable_unchecked();
            }
            Ptr(Some(mem::transmute_copy(&slot)))
        }
    }
}

impl<T: ?Sized> Ptr<T> {
    const IS_WIDE: bool = size_of::<*const T>() != size_of::<*const ()>();

    pub const EMPTY: Self = match Self::IS_WIDE {
        true => Self(None),
        // SAFETY: both are thin pointers.
        false => Self(Some(unsafe { mem::transmute_copy(&UNFILLED) })),
    };

    /// The slot that it holds, or `UNFILLED`, or `None`.
    #[inline(always)]
    pub(super) fn target(&self) -> Option<NonNull<Slot<T>>> {
        match self.0 {
            // SAFETY: only `EMPTY` is ever `None`, and only if it is wide.
            None if !Self::IS_WIDE => unsafe { unreachable_unchecked() },
            target => target,
        }
    }

    #[inline(always)]
    pub fn slot(&self) -> Option<SlotRef<'_>> {
        match self.target() {
            // SAFETY: `self` holds the slot.
            Some(slot) if slot.cast() != UNFILLED => Some(unsafe { SlotRef::new(slot.cast()) }),
            _ => None,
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
        if let Some(slot) = self.slot() {
            drop(Handle(slot.0));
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
