//! Up to 64 values of one type, each at an index.

use std::any::TypeId;
use std::ptr::NonNull;
use std::rc::Rc;

use super::chunk::Chunk;
use super::handle::{Handle, Owned, SlotRef};
use super::header::{Header, Slot};
use super::parcel::Loose;
use super::slab::Slabs;
use super::value_type::ValueType;
use crate::error::Site;
use crate::ledger::{Changes, Ledger, PAGE, Presence, Presences, Record, bits};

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
        Page { chunk }
    }
}

/// Owns the values in one chunk. Outside handles delay the reuse of an index, so indexes must
/// never decide an order.
pub(crate) struct Page {
    /// Stays allocated until this is dropped.
    chunk: NonNull<Chunk>,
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
        self.chunk().head.stride as usize * index as usize
    }

    /// The first slot, as what it is.
    ///
    /// # Panics
    /// If the page's type is not `T`.
    #[inline(always)]
    pub(super) fn typed<T: 'static>(&self) -> NonNull<Slot<T>> {
        assert!(self.chunk().head.ty.id == TypeId::of::<T>(), "a page is read as its own type");
        self.first().cast()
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

    /// Makes room of the slots that are free now.
    pub fn open(&mut self) {
        self.presences().set(self.chunk().reopen(), Presence::Running);
    }

    /// One bit for each slot that can be filled before the page is opened again.
    #[inline(always)]
    pub fn room(&self) -> u64 {
        self.chunk().room.get()
    }

    /// Returns the value's index. Between two openings, these ascend.
    ///
    /// # Panics
    /// If the page has no room, or is for another type.
    #[inline(always)]
    pub fn insert(&mut self, value: Loose<'_>, record: Record) -> u32 {
        let (chunk, room) = (self.chunk(), self.room());
        assert!(room != 0 && chunk.head.ty.is(value.ty()), "a page has room for the value");
        let (index, rest) = (room.trailing_zeros(), room & (room - 1));
        chunk.records.set(index, record);
        // SAFETY: the slot is room, so nothing else points to it. It is laid out for the value's
        // type, and its one handle is the page's.
        unsafe {
            let (slot, header) = (self.address(index), Header::new(self.place(index) as u16));
            chunk.room.set(rest);
            chunk.live.update(|live| live | room ^ rest);
            chunk.ledger.values.update(|values| values + 1);
            slot.write(header);
            value.move_to(slot);
        }
        chunk.head.note(Changes::Members);
        index
    }

    /// Drops the value at this index, if there is one.
    #[inline(always)]
    pub fn remove(&mut self, index: u32, site: Option<Site>) {
        let Some(value) = self.take(index) else { return };
        let header = value.slot().header();
        if header.handles.get() == 1 && !self.chunk().head.ty.needs_drop() {
            std::mem::forget(value);
            // SAFETY: the page keeps the chunk. The handle that was forgotten was the last, and
            // since the page is borrowed mutably, no guard borrows from it.
            return unsafe { Chunk::vacate(self.chunk, index % PAGE) };
        }
        header.remember(site);
    }

    #[inline(always)]
    fn take(&mut self, index: u32) -> Option<Owned> {
        let (chunk, slot) = (self.chunk(), self.get(index)?.0);
        chunk.live.update(|live| live & !(1 << (index % PAGE)));
        chunk.ledger.values.update(|values| values - 1);
        chunk.head.note(Changes::Members);
        // The page's count moves to the new owner.
        Some(Owned(Handle(slot)))
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        // Dropped last, so that a panic in one of them does not leak the chunk.
        let _values: Vec<Owned> = bits(self.live()).filter_map(|index| self.take(index)).collect();
        // SAFETY: the chunk was kept for this page, which does not use it again.
        unsafe { Chunk::abandon(self.chunk) }
    }
}
