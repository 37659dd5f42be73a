//! Values that lie side by side, so that one check of their type serves for all.

use std::any::TypeId;

use super::guard::RefMut;
use super::handle::SlotRef;
use super::header::Slot;
use super::page::Page;
use super::typed::Ptr;
use crate::ledger::{PAGE, in_a_row};

/// One slot or several in a row, held by someone else for `'a`.
#[derive(Clone, Copy)]
pub(crate) struct Stretch<'a> {
    first: SlotRef<'a>,
    id: TypeId,
    /// The index of the last slot. Unless that is zero, the stride is exact.
    last: u32,
    stride: u32,
}

impl<'a> From<SlotRef<'a>> for Stretch<'a> {
    #[inline(always)]
    fn from(first: SlotRef<'a>) -> Self {
        Self { first, id: first.ty().id, last: 0, stride: 0 }
    }
}

impl Page {
    /// # Panics
    /// Unless there are `len` values in a row from `index` on, and at least one.
    #[inline(always)]
    pub fn stretch(&self, index: u32, len: u32) -> Stretch<'_> {
        let (index, last) = (index % PAGE, len.wrapping_sub(1));
        assert!(last < in_a_row(self.live(), index), "a stretch has a value in each slot");
        // SAFETY: the slot is live, and the page holds it for as long as it is borrowed.
        let first = unsafe { SlotRef::new(self.address(index)) };
        Stretch { first, id: self.chunk().head.ty.id, last, stride: self.stride as u32 }
    }
}

impl<'a> Stretch<'a> {
    /// The last slot also stands for every index past it.
    #[inline(always)]
    pub fn slot(&self, index: u32) -> SlotRef<'a> {
        let distance = index.min(self.last) * self.stride;
        // SAFETY: this is one of the slots, and each is held.
        unsafe { SlotRef::new(self.first.0.byte_add(distance as usize)) }
    }

    /// A handle to that [slot](Self::slot).
    ///
    /// # Panics
    /// If its type is not `T`.
    #[inline(always)]
    pub fn get<T: ?Sized + 'static>(&self, index: u32) -> Ptr<T> {
        assert!(self.id == TypeId::of::<T>(), "a stretch is read as its own type");
        // SAFETY: the type was just checked.
        unsafe { self.slot(index).handle().assume() }
    }

    /// Visits each value with its index. Snapshots do not notice the change.
    ///
    /// # Panics
    /// If their type is not `T`, or one is borrowed or gone.
    #[inline(always)]
    pub fn for_each_mut<T: 'static>(&self, mut visit: impl FnMut(u32, &mut T)) {
        assert!(self.id == TypeId::of::<T>(), "a stretch is read as its own type");
        let mut write = {
            #[inline(always)]
            |index: u32| {
                // SAFETY: this is one of the slots, each of which is held and is a `Slot<T>`.
                match unsafe {
                    RefMut::new(self.first.0.cast::<Slot<T>>().add(index as usize), None)
                } {
                    Some(mut value) => visit(index, &mut value),
                    None => panic!("a stretch is written while nothing borrows it"),
                }
            }
        };
        let mut index = 0;
        // The first stands apart, so that an optimized loop does not repeat the checks that it passed.
        if cfg!(not(debug_assertions)) {
            write(0);
            index = 1;
        }
        while index <= self.last {
            write(index);
            index += 1;
        }
    }
}
