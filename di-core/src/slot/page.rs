//! Up to 64 values of one type, each at an index.

use std::any::TypeId;
use std::ptr::NonNull;
use std::rc::Rc;

use super::chunk::Chunk;
use super::handle::SlotRef;
use super::header::{Header, States};
use super::slab::Slabs;
use super::typed::Ptr;
use super::value_type::ValueType;
use crate::ledger::{Ledger, PAGE, Presences, bits, in_a_row, is_row};
use crate::record::Record;

/// Makes the pages of one pool.
pub(crate) struct Supply {
    ty: &'static ValueType,
    pub ledger: Rc<Ledger>,
    slabs: Slabs,
    made: u32,
}

impl Supply {
    pub fn new(ty: &'static ValueType) -> Self {
        Self { ty, ledger: Rc::default(), slabs: Slabs::default(), made: 0 }
    }

    /// A page with the next number, which has room once it is opened.
    pub fn page(&mut self) -> Page {
        let chunk = Chunk::allocate(self.ty, self.made, self.ledger.clone(), &mut self.slabs);
        self.made += 1;
        // A slot that is too large for this is alone in its chunk, and is never stepped over.
        let stride = self.ty.slot.size().try_into().unwrap_or(u32::MAX);
        Page { chunk, stride, room_left: 0 }
    }
}

/// Owns the values in one chunk. Outside handles delay the reuse of an index, so indexes must
/// never decide an order.
pub(crate) struct Page {
    /// Stays allocated until this is dropped.
    pub(super) chunk: NonNull<Chunk>,
    /// From one slot to the next. It is kept here, so that reading a slot need not wait for the chunk.
    pub(super) stride: u32,
    /// The number of bits in the chunk's `room`, which only its page changes.
    pub(super) room_left: u8,
}

impl Page {
    #[inline(always)]
    pub(super) fn chunk(&self) -> &Chunk {
        // SAFETY: a page's chunk is allocated.
        unsafe { self.chunk.as_ref() }
    }

    /// # Safety
    /// The slot at `index` is live, or is room.
    #[inline(always)]
    pub(super) unsafe fn address(&self, index: u32) -> NonNull<Header> {
        // SAFETY: such a slot is within the capacity.
        unsafe { self.first().byte_add(self.place(index)) }
    }

    #[inline(always)]
    pub(super) fn first(&self) -> NonNull<Header> {
        // SAFETY: at least one slot follows the chunk.
        unsafe { self.chunk.add(1).cast() }
    }

    #[inline(always)]
    fn place(&self, index: u32) -> usize {
        self.stride as usize * index as usize
    }

    /// One bit for each value.
    #[inline(always)]
    pub fn live(&self) -> u64 {
        self.chunk().live.get()
    }

    #[inline(always)]
    pub fn presences(&self) -> &Presences {
        &self.chunk().presences
    }

    #[inline]
    pub fn record(&self, index: u32) -> Record {
        self.chunk().records.get(index)
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> Option<SlotRef<'_>> {
        if self.live() >> (index % PAGE) & 1 == 0 {
            return None;
        }
        // SAFETY: the slot is live, and the page holds it for as long as it is borrowed.
        Some(unsafe { SlotRef::new(self.address(index % PAGE)) })
    }

    /// The values among `chosen`, by ascending index.
    #[inline]
    pub fn slots(&self, chosen: u64) -> impl Iterator<Item = SlotRef<'_>> {
        // SAFETY: as in `get`.
        bits(chosen & self.live()).map(|index| unsafe { SlotRef::new(self.address(index)) })
    }

    /// Handles to the values among `chosen`, if the page's type is `T`.
    #[inline(always)]
    pub fn handles<T: ?Sized + 'static>(
        &self,
        chosen: u64,
    ) -> Option<impl Iterator<Item = Ptr<T>>> {
        // SAFETY: the type is checked before any handle is made.
        let typed = |slot: SlotRef<'_>| unsafe { slot.handle().assume() };
        (self.chunk().head.ty.id == TypeId::of::<T>()).then(|| self.slots(chosen).map(typed))
    }

    /// The bit of this slot, if it is on the page.
    #[inline]
    pub fn bit_of(&self, slot: SlotRef<'_>) -> u64 {
        let own = slot.on_page().filter(|&(chunk, _)| std::ptr::eq(chunk, self.chunk()));
        own.map_or(0, |(_, index)| 1 << index)
    }

    /// Whether one of the values among `chosen` is borrowed.
    #[inline(always)]
    pub fn has_borrowed(&self, chosen: u64) -> bool {
        self.sum_up(chosen).0.has_borrow()
    }

    /// The states of the values among `chosen`, and their number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn sum_up(&self, chosen: u64) -> (States, u8) {
        let (chosen, mut states) = (chosen & self.live(), States::NONE);
        // A loop over a row is quicker than one over bits, but takes longer to start.
        let is_several = chosen & chosen.wrapping_sub(1) != 0;
        if !(is_several && is_row(chosen)) {
            let add = |(states, count): (States, u8), slot: SlotRef<'_>| {
                (states.with(slot.header()), count + 1)
            };
            return self.slots(chosen).fold((states, 0), add);
        }
        let index = chosen.trailing_zeros();
        let len = in_a_row(chosen, index);
        // SAFETY: these slots are live, so the page holds them.
        unsafe {
            let mut slot = self.address(index);
            let end = slot.byte_add(self.place(len));
            while slot != end {
                states = states.with(slot.as_ref());
                slot = slot.byte_add(self.stride as usize);
            }
        }
        (states, len as u8)
    }
}
