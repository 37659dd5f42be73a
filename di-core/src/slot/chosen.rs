//! Writes many values of a page in turn, with one check of their type.

use std::ptr::NonNull;

use super::handle::SlotRef;
use super::header::{READER, Slot};
use super::page::Page;
use crate::ledger::{Changes, PAGE};

/// Some of the values on a page.
#[derive(Clone, Copy)]
pub(crate) struct Chosen<'a> {
    pub page: &'a Page,
    /// One bit for each.
    pub slots: u64,
}

impl<'a> Chosen<'a> {
    /// Visits each slot by ascending index, with its value unless that is borrowed. The change is
    /// noted first, so `visit` must take no snapshot.
    ///
    /// Meanwhile the processor fetches the `upcoming` values. Once objects have come and gone, it
    /// cannot guess where they lie.
    ///
    /// # Panics
    /// If the page's type is not `T`.
    #[inline(always)]
    pub fn for_each_mut<T: 'static>(
        self,
        upcoming: Self,
        mut visit: impl FnMut(SlotRef<'a>, Option<&mut T>),
    ) {
        let (first, mut rest) = (self.page.typed::<T>(), self.slots & self.page.live());
        self.page.chunk().head.note(Changes::Values);
        // SAFETY: both loops visit the slots in `rest`. Each is live and a `Slot<T>`, and the page
        // holds it for `'a`.
        unsafe {
            // No iterators, which would cost calls in a debug build.
            if rest == u64::MAX {
                let (mut slot, end) = (first, first.add(PAGE as usize));
                while slot != end {
                    write(slot, &mut visit);
                    slot = slot.add(1);
                }
                return;
            }
            let (ahead, mut unfetched) = (upcoming.page.first().cast::<Slot<T>>(), upcoming.slots);
            prefetch(&upcoming.page.chunk().presences);
            prefetch(&upcoming.page.chunk().head.changes);
            while rest != 0 {
                prefetch_next(ahead, &mut unfetched);
                write(first.add(rest.trailing_zeros() as usize), &mut visit);
                rest &= rest - 1;
            }
        }
    }
}

/// # Safety
/// The slot is live and of the type `T`, and its page is borrowed for `'a`.
#[inline(always)]
unsafe fn write<'a, T>(
    typed: NonNull<Slot<T>>,
    visit: &mut impl FnMut(SlotRef<'a>, Option<&mut T>),
) {
    // SAFETY: the page holds the slot.
    let slot = unsafe { SlotRef::new(typed.cast()) };
    let header = slot.header();
    if !header.is_below(READER) {
        return visit(slot, None);
    }
    let _writing = header.write_briefly();
    header.remember(None);
    // SAFETY: the value is a `T`, and the state keeps out other borrows. It cannot be removed
    // meanwhile, since its page is borrowed.
    visit(slot, Some(unsafe { &mut *(*typed.as_ptr()).value.get() }));
}

/// Takes the first of `slots` and has it fetched. Without one, it fetches the last of the page.
#[inline(always)]
fn prefetch_next<T>(first: NonNull<Slot<T>>, slots: &mut u64) {
    if cfg!(not(debug_assertions)) {
        let slot = first.as_ptr().wrapping_add((*slots | 1 << 63).trailing_zeros() as usize);
        *slots &= slots.wrapping_sub(1);
        prefetch(slot);
        prefetch(slot.wrapping_add(1).cast::<u8>().wrapping_sub(1));
    }
}

#[inline(always)]
fn prefetch<T>(_address: *const T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse", not(debug_assertions)))]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: the target has SSE, and a prefetch has no effect that a program can see.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(_address.cast()) }
    }
}
