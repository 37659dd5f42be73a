//! Values of mixed types on their way into pools, packed in one buffer.

use std::marker::PhantomData;
use std::mem::{self, MaybeUninit};
use std::ptr::NonNull;

use super::handle::Owned;
use super::header::Header;
use super::value_type::ValueType;

/// Says what type a packed value has, with a note `N` for whoever unpacks it.
pub(crate) struct Label<N> {
    ty: &'static ValueType,
    /// From this label's place in a parcel to the next one's.
    step: usize,
    pub note: N,
}

impl<N> Label<N> {
    /// What it takes up in a parcel.
    pub(super) const SIZE: usize = size_of::<&Self>();

    #[inline(always)]
    pub(super) fn step(&self) -> usize {
        self.step
    }

    #[inline(always)]
    pub fn ty(&self) -> &'static ValueType {
        self.ty
    }
}

/// A label that is known to be for a `T`.
pub(crate) struct LabelOf<T, N>(Label<N>, PhantomData<fn(T) -> T>);

impl<T: 'static, N> LabelOf<T, N> {
    const STEP: usize = Label::<N>::SIZE + size_of::<T>();

    pub const fn new(note: N) -> Self {
        Self(Label { ty: ValueType::of::<T>(), step: Self::STEP, note }, PhantomData)
    }
}

/// A queue of labelled values. It saves a `Box` for each behavior that is spawned.
pub(crate) struct Parcel<N: 'static> {
    /// From `taken` on: a `&'static Label<N>`, then a value of its type, and so on, all unaligned.
    bytes: Vec<MaybeUninit<u8>>,
    taken: usize,
    /// The values may be neither `Send` nor `Sync`.
    holds: PhantomData<(&'static N, *const ())>,
}

impl<N> Default for Parcel<N> {
    #[inline]
    fn default() -> Self {
        Self { bytes: Vec::new(), taken: 0, holds: PhantomData }
    }
}

/// Cannot unwind, so a value that waits for room need not be put in memory to be dropped from there.
#[cold]
#[inline(never)]
extern "C" fn make_room(bytes: &mut Vec<MaybeUninit<u8>>, size: usize) {
    const USUAL_SIZE: usize = 128;
    bytes.reserve(size.max(USUAL_SIZE));
}

impl<N> Parcel<N> {
    #[inline(always)]
    pub fn push<T: 'static>(&mut self, label: &'static LabelOf<T, N>, value: T) {
        let (len, step) = (self.bytes.len(), LabelOf::<T, N>::STEP);
        if self.bytes.capacity() < len + step {
            make_room(&mut self.bytes, step);
        }
        // SAFETY: there is room for both, and any byte is a valid `MaybeUninit<u8>`.
        unsafe {
            let end = self.bytes.as_mut_ptr().add(len).cast::<&Label<N>>();
            end.write_unaligned(&label.0);
            end.add(1).cast::<T>().write_unaligned(value);
            self.bytes.set_len(len + step);
        }
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    pub fn capacity(&self) -> usize {
        self.bytes.capacity()
    }

    /// Lets the buffer serve again. Values that were not taken are leaked.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.bytes.clear();
        self.taken = 0;
    }

    /// Where the values that are left start, and their length in bytes.
    #[inline(always)]
    pub(super) fn rest(&mut self) -> (*mut u8, usize) {
        (self.bytes.as_mut_ptr().wrapping_add(self.taken).cast(), self.bytes.len() - self.taken)
    }

    /// Counts those values as taken.
    #[inline(always)]
    pub(super) fn give_up_rest(&mut self) {
        self.taken = self.bytes.len();
    }

    /// The labels of the values that are left, the oldest first.
    #[inline(always)]
    pub fn labels(&self) -> impl Iterator<Item = &'static Label<N>> + Clone {
        let mut offset = self.taken;
        std::iter::from_fn(move || {
            // SAFETY: `push` wrote these bytes, and from `taken` on each step leads to a label or
            // to the end.
            let read =
                || unsafe { self.bytes.as_ptr().add(offset).cast::<&Label<N>>().read_unaligned() };
            let label = (offset != self.bytes.len()).then(read)?;
            offset += label.step;
            Some(label)
        })
    }

    /// Takes out the oldest value.
    #[inline(always)]
    pub fn take(&mut self) -> Option<(&'static Label<N>, Loose<'_>)> {
        let label = self.labels().next()?;
        let value = self.rest().0.wrapping_add(Label::<N>::SIZE);
        self.taken += label.step;
        Some((label, Loose { ty: label.ty, value, parcel: PhantomData }))
    }
}

impl<N> Drop for Parcel<N> {
    #[inline]
    fn drop(&mut self) {
        /// Carries on if a value's `Drop` panics, as a `Vec` does.
        struct Rest<'a, N: 'static>(&'a mut Parcel<N>);
        impl<N> Drop for Rest<'_, N> {
            fn drop(&mut self) {
                while self.0.take().is_some() {}
            }
        }
        let rest = Rest(self);
        while rest.0.take().is_some() {}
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
        unsafe { Owned::alone(self.ty, |slot| _ = self.move_to(slot, 1)) }
    }

    /// Moves the value into the lowest slot of `room`, and returns the rest of that.
    ///
    /// # Safety
    /// There is such a slot, counted from `first`. It is laid out for this value's type, and nothing
    /// else points to it.
    #[inline(always)]
    pub(super) unsafe fn move_to(self, first: NonNull<Header>, room: u64) -> u64 {
        let this = mem::ManuallyDrop::new(self);
        // SAFETY: the value is initialized, and the slot is now its only owner.
        unsafe { (this.ty.move_to_slots)(&[this.value], 0, first, room) }
    }
}

impl Drop for Loose<'_> {
    fn drop(&mut self) {
        // It may be unaligned here, and few values are dropped before they are stored.
        drop(Self { ..*self }.into_owned());
    }
}
