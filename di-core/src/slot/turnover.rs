//! How values come onto a page, and leave it.

use super::batch::Batch;
use super::chunk::Chunk;
use super::handle::{Handle, Owned};
use super::page::Page;
use super::parcel::Loose;
use crate::error::Site;
use crate::ledger::{Changes, PAGE, Presence, Record, bits, in_a_row, row};

impl Page {
    /// Makes room of the slots that are free now.
    pub fn open(&mut self) {
        self.presences().set(self.chunk().reopen(), Presence::Running);
    }

    /// One bit for each slot that can be filled before the page is opened again.
    #[inline(always)]
    pub fn room(&self) -> u64 {
        self.chunk().room.get()
    }

    /// The index that the next value gets, and how many fit in a row from there.
    #[inline(always)]
    pub fn next_room(&self) -> (u32, u32) {
        let index = self.room().trailing_zeros();
        (index, in_a_row(self.room(), index))
    }

    /// Returns the value's index. Between two openings, these ascend.
    ///
    /// # Panics
    /// If the page has no room, or is for another type.
    #[inline(always)]
    pub fn insert(&mut self, value: Loose<'_>, record: Record) -> u32 {
        let (chunk, room) = (self.chunk(), self.room());
        assert!(room != 0 && chunk.head.ty.is(value.ty()), "a page has room for the value");
        let index = room.trailing_zeros();
        chunk.records.set(index, record);
        // SAFETY: nothing points to room, and it is laid out for the value's type.
        unsafe { value.move_to(self.first(), self.place(index)) };
        self.take_on(1 << index, 1);
        index
    }

    /// Inserts the values with a batch's next label into the [next room](Self::next_room). They get
    /// `record` and those [after](Record::after) it.
    ///
    /// # Panics
    /// If there are none or they do not fit, or that label is of another type.
    #[inline(always)]
    pub fn insert_from<N>(&mut self, batch: &mut Batch<'_, N>, record: Record, values_each: u64) {
        let ((index, room), len) = (self.next_room(), batch.len() as u32);
        let is_own = batch.labels().next().is_some_and(|label| self.chunk().head.ty.is(label.ty()));
        assert!(is_own && len.wrapping_sub(1) < room, "a page has room for the values");
        // SAFETY: nothing points to room, and it is laid out for the label's type.
        unsafe { batch.move_to(self.first(), self.place(index)) };
        self.take_on(row(index, len), len as usize);
        self.chunk().records.set_each(index..index + len, record, values_each);
    }

    /// Makes these `count` slots live, which were room and have been filled.
    #[inline(always)]
    fn take_on(&mut self, slots: u64, count: usize) {
        let chunk = self.chunk();
        chunk.room.update(|room| room ^ slots);
        chunk.live.update(|live| live | slots);
        chunk.ledger.values.update(|values| values + count);
        chunk.head.note(Changes::Members);
    }

    /// Drops those of a [stretch](Self::stretch) of values that are not gone, the last first. Their
    /// slots stay until they are removed.
    #[inline(always)]
    pub fn drop_values(&mut self, index: u32, len: u32, site: Option<Site>) {
        let first = self.stretch(index, len).slot(0);
        // SAFETY: the page holds each slot of the stretch, and that is their type.
        unsafe { (self.chunk().head.ty.remove_values)(first.0, len as usize, site) }
    }

    /// Gives up the slots among `chosen`. Values that are still there are dropped by ascending index.
    #[inline(always)]
    pub fn remove(&mut self, chosen: u64, site: Option<Site>) {
        let (chunk, chosen) = (self.chunk(), chosen & self.live());
        let (states, count) = self.sum_up(chosen);
        if states.has_other_handles() || chunk.head.ty.needs_drop() && !states.are_all_gone() {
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
            self.drop_values(index, 1, site);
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
