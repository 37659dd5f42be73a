//! Values of mixed types on their way into pools, packed in one buffer.

use std::marker::PhantomData;
use std::mem::{self, MaybeUninit};
use std::ptr::NonNull;

use super::handle::Owned;
use super::header::Header;
use super::value_type::ValueType;

type Label<L> = (&'static ValueType, L);

/// A queue of values, each with a label `L`. It saves a `Box` for each behavior that is spawned.
pub(crate) struct Parcel<L: Copy> {
    /// From `taken` on: a `Label<L>`, then a value of its type, and so on, all unaligned.
    bytes: Vec<MaybeUninit<u8>>,
    taken: usize,
    /// The values may be neither `Send` nor `Sync`.
    holds: PhantomData<(L, *const ())>,
}

impl<L: Copy> Default for Parcel<L> {
    #[inline]
    fn default() -> Self {
        Self { bytes: Vec::new(), taken: 0, holds: PhantomData }
    }
}

impl<L: Copy> Parcel<L> {
    #[inline(always)]
    pub fn push<T: 'static>(&mut self, label: L, value: T) {
        const USUAL_SIZE: usize = 192;
        let size = size_of::<Label<L>>() + size_of::<T>();
        if self.bytes.capacity() - self.bytes.len() < size {
            self.bytes.reserve(size.max(USUAL_SIZE));
        }
        // SAFETY: there is room for both, and any byte is a valid `MaybeUninit<u8>`.
        unsafe {
            let end = self.bytes.as_mut_ptr().add(self.bytes.len()).cast::<Label<L>>();
            end.write_unaligned((ValueType::of::<T>(), label));
            end.add(1).cast::<T>().write_unaligned(value);
            self.bytes.set_len(self.bytes.len() + size);
        }
    }

    #[inline]
    pub fn capacity(&self) -> usize {
        self.bytes.capacity()
    }

    /// Takes out the oldest value.
    #[inline(always)]
    pub fn take(&mut self) -> Option<(L, Loose<'_>)> {
        self.take_if(|_, label| Some(label))
    }

    /// The same, if `accept` gives something for its type and its label.
    #[inline(always)]
    pub fn take_if<R>(
        &mut self,
        accept: impl FnOnce(&'static ValueType, L) -> Option<R>,
    ) -> Option<(R, Loose<'_>)> {
        if self.taken == self.bytes.len() {
            // The buffer can serve again.
            self.bytes.clear();
            self.taken = 0;
            return None;
        }
        // SAFETY: `push` wrote a label at `taken`, and a value after it.
        let ((ty, label), value) = unsafe {
            let start = self.bytes.as_mut_ptr().add(self.taken).cast::<Label<L>>();
            (start.read_unaligned(), start.add(1).cast())
        };
        let accepted = accept(ty, label)?;
        self.taken += size_of::<Label<L>>() + ty.size;
        Some((accepted, Loose { ty, value, parcel: PhantomData }))
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.taken == self.bytes.len()
    }
}

impl<L: Copy> Drop for Parcel<L> {
    #[inline]
    fn drop(&mut self) {
        while self.take().is_some() {}
    }
}

/// Owns one value that still lies in a [`Parcel`].
pub(crate) struct Loose<'a> {
    ty: &'static ValueType,
    value: *mut u8,
    parcel: PhantomData<&'a mut ()>,
}

impl Loose<'_> {
    #[inline]
    pub fn ty(&self) -> &'static ValueType {
        self.ty
    }

    pub fn into_owned(self) -> Owned {
        // SAFETY: the slot is laid out for this value's type.
        unsafe { Owned::alone(self.ty, |slot| self.move_to(slot)) }
    }

    /// # Safety
    /// `slot` is laid out for this value's type, and holds no value.
    #[inline(always)]
    pub(super) unsafe fn move_to(self, slot: NonNull<Header>) {
        let this = mem::ManuallyDrop::new(self);
        // SAFETY: the value is initialized, and the slot is now its only owner.
        unsafe { (this.ty.move_to_slot)(this.value, slot) }
    }
}

impl Drop for Loose<'_> {
    fn drop(&mut self) {
        // SAFETY: the parcel has given the value up, and it was not moved.
        unsafe { self.ty.drop_value(self.value) }
    }
}
