//! How values come onto a page, and leave it.

use super::batch::Batch;
use super::chunk::Chunk;
use super::handle::{Handle, Owned};
use super::page::Page;
use super::parcel::Loose;
use crate::error::Site;
use crate::ledger::{Changes, PAGE, Presence, bits, in_a_row};
use crate::record::Record;

impl Page {
    /// Makes room of the slots that are free now.
    pub fn open(&mut self) {
        self.presences().set(self.chunk().reopen(), Presence::Running);
        self.room_left = self.room().count_ones() as u8;
    }

    /// One bit for each slot that can be filled before the page is opened again.
    #[inline(always)]
    pub fn room(&self) -> u64 {
        self.chunk().room.get()
    }

    /// The number of those slots.
    #[inline(always)]
    pub fn room_left(&self) -> usize {
        self.room_left.into()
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
        chunk.records.set(index, record, self.live());
        // SAFETY: nothing points to room, and it is laid out for the value's type.
        let rest = unsafe { value.move_to(self.first(), room) };
        self.take_on(rest, 1);
        index
    }

    /// Inserts the values with a batch's next label, and returns their slots. They get `record` and
    /// those [after](Record::after) it.
    ///
    /// # Panics
    /// If they do not fit, or that label is of another type.
    #[inline(always)]
    pub fn insert_from<N>(
        &mut self,
        batch: &mut Batch<'_, N>,
        record: Record,
        values_each: u64,
    ) -> u64 {
        let is_own = batch.labels().next().is_some_and(|label| self.chunk().head.ty.is(label.ty()));
        assert!(is_own && batch.len() <= self.room_left(), "a page has room for the values");
        // SAFETY: nothing points to room, and it is laid out for the label's type.
        let rest = unsafe { batch.move_to(self.first(), self.room()) };
        let (others, slots) = (self.live(), self.take_on(rest, batch.len()));
        self.chunk().records.set_each(slots, record, values_each, others);
        slots
    }

    /// Makes the `count` slots live that have been filled so as to leave this room, and returns them.
    #[inline(always)]
    fn take_on(&mut self, rest: u64, count: usize) -> u64 {
        self.room_left -= count as u8;
        let chunk = self.chunk();
        let slots = chunk.room.replace(rest) ^ rest;
        chunk.live.update(|live| live | slots);
        chunk.ledger.values.update(|values| values + count);
        chunk.head.note(Changes::Members);
        slots
    }

    /// Drops those of `len` values in a row that are not gone, the last first. Their slots stay until
    /// they are removed.
    ///
    /// # Panics
    /// If one of those slots has no value.
    #[inline(always)]
    pub fn drop_values(&mut self, index: u32, len: u32, site: Option<Site>) {
        let index = index % PAGE;
        assert!(len.wrapping_sub(1) < in_a_row(self.live(), index), "each slot has a value");
        // SAFETY: the page holds each of these slots, and that is their type.
        unsafe { (self.chunk().head.ty.remove_values)(self.address(index), len as usize, site) }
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
