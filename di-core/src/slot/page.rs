//! Up to 64 values of one type, each at an index.

use std::any::TypeId;
use std::ptr::NonNull;
use std::rc::Rc;

use super::batch::Batch;
use super::chunk::Chunk;
use super::handle::{Handle, Owned, Ptr, SlotRef};
use super::header::{Header, Slot, States};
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
        let with_state = |states: States, slot: SlotRef<'_>| states.with(slot.header());
        if chosen & self.live() != u64::MAX {
            return self.slots(chosen).fold(States::NONE, with_state).has_borrow();
        }
        // SAFETY: each slot is live, so the page holds it.
        let slots = (0..PAGE).map(|index| unsafe { SlotRef::new(self.address(index)) });
        // A constant length, so that the loop is unrolled.
        slots.fold(States::NONE, with_state).has_borrow()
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
        chunk.records.set(room.trailing_zeros(), record);
        // SAFETY: nothing points to room, and it is laid out for the value's type.
        let rest = unsafe { value.move_to(self.first(), room) };
        self.take_on(rest, 1);
        room.trailing_zeros()
    }

    /// Inserts values with a batch's next label, until they or the room run out. Returns their slots
    /// and their number. They get `record` and those [after](Record::after) it.
    ///
    /// # Panics
    /// If the batch is empty, or that label is of another type.
    #[inline(always)]
    pub fn insert_from<N>(
        &mut self,
        batch: &mut Batch<'_, N>,
        record: Record,
        values_each: u64,
    ) -> (u64, usize) {
        let fits = batch.labels().next().is_some_and(|label| self.chunk().head.ty.is(label.ty()));
        assert!(fits, "a page holds values of its own type");
        // SAFETY: nothing points to room, and it is laid out for the label's type.
        let (rest, moved) = unsafe { batch.move_to(self.first(), self.room()) };
        let slots = self.take_on(rest, moved);
        self.chunk().records.set_each(slots, record, values_each);
        (slots, moved)
    }

    /// Makes the `count` slots live that have been filled so as to leave this room, and returns them.
    #[inline(always)]
    fn take_on(&mut self, rest: u64, count: usize) -> u64 {
        let chunk = self.chunk();
        let slots = chunk.room.replace(rest) ^ rest;
        chunk.live.update(|live| live | slots);
        chunk.ledger.values.update(|values| values + count);
        chunk.head.note(Changes::Members);
        slots
    }

    /// Drops the value at this index, if there is one. Its slot stays until it is removed.
    #[inline(always)]
    pub fn drop_value(&mut self, index: u32, site: Option<Site>) {
        if let Some(slot) = self.get(index).filter(|slot| slot.is_alive()) {
            slot.header().remember(site);
            // SAFETY: the value is not gone, and that is its type.
            unsafe { slot.remove_value(self.chunk().head.ty) }
        }
    }

    /// Gives up the slots among `chosen`. Values that are still there are dropped by ascending index.
    #[inline(always)]
    pub fn remove(&mut self, chosen: u64, site: Option<Site>) {
        let (chunk, chosen) = (self.chunk(), chosen & self.live());
        let (mut handles, mut states, mut count) = (1, States::NONE, 0);
        for slot in self.slots(chosen) {
            (handles, count) = (handles | slot.header().handles.get(), count + 1);
            states = states.with(slot.header());
        }
        if handles != 1 || chunk.head.ty.needs_drop() && !states.are_all_gone() {
            return self.remove_singly(chosen, site);
        }
        self.give_up(chosen, count);
        // SAFETY: the page keeps the chunk. It had the only handle to each of these, and none of
        // them has a value to drop. No guard borrows from it, since it is borrowed mutably.
        unsafe { Chunk::vacate(self.chunk, chosen, count) }
    }

    #[inline(never)]
    fn remove_singly(&mut self, chosen: u64, site: Option<Site>) {
        for index in bits(chosen) {
            self.drop_value(index, site);
            drop(self.take(index));
        }
    }

    /// Passes the page's handles to these `count` live slots on to the caller.
    #[inline(always)]
    fn give_up(&mut self, slots: u64, count: u8) {
        let chunk = self.chunk();
        chunk.live.update(|live| live & !slots);
        chunk.ledger.values.update(|values| values - usize::from(count));
        chunk.head.note(Changes::Members);
    }

    #[inline(always)]
    fn take(&mut self, index: u32) -> Option<Owned> {
        let slot = self.get(index)?.0;
        self.give_up(1 << (index % PAGE), 1);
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
