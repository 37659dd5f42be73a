//! Borrows of the value in a slot.
//!
//! The paths here run for every field in every frame, in debug builds too, so they are inlined and
//! use plain `match` and `if` rather than combinators.

use std::any::TypeId;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use super::handle::SlotRef;
use super::header::{GONE, READER, Slot, WRITER};
use super::typed::Ptr;
use crate::error::Site;
use crate::ledger::Changes;

/// Why a value could not be borrowed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Refusal {
    Unfilled,
    Gone,
    BorrowedMutably,
    Borrowed,
}

/// A shared borrow of the value behind a [`Dep`](crate::Dep).
pub struct Ref<'a, T: ?Sized> {
    value: *const T,
    slot: SlotRef<'a>,
    borrows: PhantomData<&'a T>,
}

/// An exclusive borrow of the value behind a [`Dep`](crate::Dep).
pub struct RefMut<'a, T: ?Sized> {
    value: *mut T,
    slot: SlotRef<'a>,
    borrows: PhantomData<&'a mut T>,
}

impl<'a> SlotRef<'a> {
    /// Why the borrow that was just tried has failed.
    pub fn refusal(self) -> Refusal {
        match self.header().state() {
            GONE.. => Refusal::Gone,
            WRITER => Refusal::BorrowedMutably,
            _ => Refusal::Borrowed,
        }
    }

    #[inline(always)]
    fn typed<T: 'static>(self) -> NonNull<Slot<T>> {
        assert!(self.ty().id == TypeId::of::<T>(), "a slot is read as its own type");
        self.0.cast()
    }

    /// # Panics
    /// If the slot's type is not `T`.
    #[cfg(feature = "state")]
    #[inline]
    pub fn read<T: 'static>(self) -> Option<Ref<'a, T>> {
        // SAFETY: the slot is held for `'a`, and `typed` checks its type.
        unsafe { Ref::new(self.typed(), None) }
    }

    /// # Panics
    /// If the slot's type is not `T`.
    #[inline(always)]
    pub fn write<T: 'static>(self) -> Option<RefMut<'a, T>> {
        self.head().note(Changes::Values);
        self.write_unnoted()
    }

    /// As [`write`](Self::write), for a change that snapshots need not notice.
    #[inline(always)]
    pub fn write_unnoted<T: 'static>(self) -> Option<RefMut<'a, T>> {
        // SAFETY: the slot is held for `'a`, and `typed` checks its type.
        unsafe { RefMut::new(self.typed(), None) }
    }
}

impl<T: ?Sized> Ptr<T> {
    #[inline(always)]
    pub fn read(&self, site: Site) -> Option<Ref<'_, T>> {
        match self.target() {
            // SAFETY: `self` holds the slot, as a `T`, or it is `UNFILLED`.
            Some(slot) => unsafe { Ref::new(slot, Some(site)) },
            None => None,
        }
    }

    #[inline(always)]
    pub fn write(&self, site: Site) -> Option<RefMut<'_, T>> {
        let slot = self.target()?;
        // SAFETY: `self` holds the slot, as a `T`, or it is `UNFILLED`.
        let guard = unsafe { RefMut::new(slot, Some(site)) }?;
        guard.slot.head().note(Changes::Values);
        Some(guard)
    }
}

impl<T: ?Sized> Ref<'_, T> {
    /// # Safety
    /// The slot is of type `T`, and is held for as long as the guard may live. Or it is `UNFILLED`.
    #[inline(always)]
    pub(super) unsafe fn new(typed: NonNull<Slot<T>>, site: Option<Site>) -> Option<Self> {
        // SAFETY: the slot is held. Of `UNFILLED`, only the state is read.
        let slot = unsafe { SlotRef::new(typed.cast()) };
        let header = slot.header();
        if !header.is_below(WRITER - READER) {
            return None;
        }
        header.raise(READER);
        header.remember(site);
        // SAFETY: the field is inside the slot, and `UnsafeCell<T>` has the layout of `T`.
        let value = unsafe { &raw const (*typed.as_ptr()).value } as *const T;
        Some(Self { value, slot, borrows: PhantomData })
    }
}

impl<T: ?Sized> RefMut<'_, T> {
    /// # Safety
    /// The slot is of type `T`, and is held for as long as the guard may live. Or it is `UNFILLED`.
    #[inline(always)]
    pub(super) unsafe fn new(typed: NonNull<Slot<T>>, site: Option<Site>) -> Option<Self> {
        // SAFETY: the slot is held. Of `UNFILLED`, only the state is read.
        let slot = unsafe { SlotRef::new(typed.cast()) };
        let header = slot.header();
        if !header.is_below(READER) {
            return None;
        }
        header.raise(WRITER);
        header.remember(site);
        // SAFETY: the field is inside the slot, and `UnsafeCell<T>` has the layout of `T`.
        let value = unsafe { &raw mut (*typed.as_ptr()).value } as *mut T;
        Some(Self { value, slot, borrows: PhantomData })
    }
}

/// Ends a borrow. A value that was removed meanwhile is dropped by its last borrower.
#[inline(always)]
fn release(slot: SlotRef<'_>, weight: u32) {
    #[cold]
    fn drop_late(slot: SlotRef<'_>) {
        if slot.header().state() == GONE {
            // Its removal had to wait for this borrow, and is done again.
            slot.header().lower(GONE);
            slot.remove_value();
        }
    }
    let header = slot.header();
    header.lower(weight);
    if !header.is_below(GONE) {
        drop_late(slot);
    }
}

impl<T: ?Sized> Drop for Ref<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        release(self.slot, READER);
    }
}

impl<T: ?Sized> Drop for RefMut<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        release(self.slot, WRITER);
    }
}

impl<T: ?Sized> Deref for Ref<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the state counts this reader, which keeps out writers and the value's drop.
        unsafe { &*self.value }
    }
}

impl<T: ?Sized> Deref for RefMut<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the state is `WRITER`, which keeps out other borrows and the value's drop.
        unsafe { &*self.value }
    }
}

impl<T: ?Sized> DerefMut for RefMut<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as in `deref`, and `&mut self` makes this the guard's only reference.
        unsafe { &mut *self.value }
    }
}

macro_rules! format_as_value {
    ($($guard:ident: $style:ident),*) => {$(
        impl<T: ?Sized + fmt::$style> fmt::$style for $guard<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                (**self).fmt(f)
            }
        }
    )*};
}
format_as_value!(Ref: Debug, Ref: Display, RefMut: Debug, RefMut: Display);
