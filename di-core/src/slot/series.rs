//! Several values of one type, for which one check of that type serves.

use std::any::TypeId;
use std::marker::PhantomData;
use std::num::NonZero;
use std::ptr::NonNull;

use super::guard::RefMut;
use super::handle::SlotRef;
use super::header::{Header, Slot};
use super::page::Page;
use super::typed::Ptr;

/// One slot, or several of one page, held by someone else for `'a`.
pub(crate) struct Series<'a> {
    id: TypeId,
    /// The slots lie at these multiples of `stride` from `base`.
    slots: NonZero<u64>,
    base: NonNull<Header>,
    stride: usize,
    held: PhantomData<SlotRef<'a>>,
}

impl<'a> From<SlotRef<'a>> for Series<'a> {
    #[inline(always)]
    fn from(slot: SlotRef<'a>) -> Self {
        let (id, slots) = (slot.ty().id, NonZero::<u64>::MIN);
        Self { id, slots, base: slot.0, stride: 0, held: PhantomData }
    }
}

impl Page {
    /// # Panics
    /// If there are no such slots, or one has no value.
    #[inline(always)]
    pub fn series(&self, slots: u64) -> Series<'_> {
        let slots = NonZero::new(slots).filter(|slots| slots.get() & !self.live() == 0);
        Series {
            id: self.chunk().head.ty.id,
            slots: slots.expect("a series has a value in each slot"),
            base: self.first(),
            stride: self.stride as usize,
            held: PhantomData,
        }
    }
}

impl Series<'_> {
    /// A handle to the next value. After the last, that one is the next again.
    ///
    /// # Panics
    /// If their type is not `T`.
    #[inline(always)]
    pub fn next<T: ?Sized + 'static>(&mut self) -> Ptr<T> {
        assert!(self.id == TypeId::of::<T>(), "a series is read as its own type");
        let (slots, index) = (self.slots.get(), self.slots.trailing_zeros() as usize);
        if let Some(rest) = NonZero::new(slots & (slots - 1)) {
            self.slots = rest;
        }
        // SAFETY: this is one of the slots, each of which is held. Their type was just checked.
        unsafe { SlotRef::new(self.base.byte_add(index * self.stride)).handle().assume() }
    }

    /// Visits each value in turn. Snapshots do not notice the change.
    ///
    /// # Panics
    /// If their type is not `T`, or one is borrowed or gone.
    #[inline(always)]
    pub fn for_each_mut<T: 'static>(&self, mut visit: impl FnMut(&mut T)) {
        assert!(self.id == TypeId::of::<T>(), "a series is read as its own type");
        let (base, mut rest) = (self.base.cast::<Slot<T>>(), self.slots.get());
        let mut write_first = {
            #[inline(always)]
            |slots: u64| {
                // SAFETY: this is one of the slots, each of which is held and is a `Slot<T>`.
                match unsafe { RefMut::new(base.add(slots.trailing_zeros() as usize), None) } {
                    Some(mut value) => visit(&mut value),
                    None => panic!("a series is written while nothing borrows it"),
                }
                slots & (slots - 1)
            }
        };
        // The first stands apart, so that an optimized loop does not repeat the checks that it passed.
        if cfg!(not(debug_assertions)) {
            rest = write_first(rest);
        }
        while rest != 0 {
            rest = write_first(rest);
        }
    }
}
