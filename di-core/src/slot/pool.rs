//! The slots of one type.

use std::mem;
use std::ptr::NonNull;
use std::rc::Rc;

use super::chunk::{Changes, Chunk, FLAG_BITS, Flags, Header, Ledger, Record};
use super::handle::{Handle, Owned, SlotRef};
use super::parcel::Loose;
use super::value_type::ValueType;
use crate::error::Site;

/// Slot numbers that share a chunk.
pub(crate) const PAGE: u32 = 64;

/// The indexes of the set bits, ascending.
#[inline]
pub(crate) fn bits(mut mask: u64) -> impl ExactSizeIterator<Item = u32> {
    (0..mask.count_ones()).map(move |_| {
        let index = mask.trailing_zeros();
        mask &= mask - 1;
        index
    })
}

/// Owns values of one type, each under a number. Outside handles delay the reuse of a number, so
/// numbers must never decide an order.
pub(crate) struct Pool {
    ty: &'static ValueType,
    /// Each stays allocated until this pool is dropped.
    chunks: Vec<NonNull<Chunk>>,
    /// The open chunk that is being filled. It is not in the ledger's list.
    filling: Option<u32>,
    ledger: Rc<Ledger>,
    len: usize,
}

impl Pool {
    pub fn new(ty: &'static ValueType) -> Self {
        Self { ty, chunks: Vec::new(), filling: None, ledger: Rc::default(), len: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// # Panics
    /// If the value is not of this pool's type.
    #[inline(always)]
    pub fn insert(&mut self, value: Loose<'_>, record: Record, flags: Flags) -> (u32, SlotRef<'_>) {
        assert!(value.ty().id == self.ty.id, "a pool holds one type");
        let number = self.filling.unwrap_or_else(|| self.open_chunk());
        let page = PageRef::new(&self.chunks[number as usize]);
        let chunk = page.chunk();
        let index = chunk.held.get().trailing_ones();
        // This also checks `index` against the capacity.
        chunk.records[index as usize].set(record);
        chunk.held.update(|held| held | 1 << index);
        chunk.vacancies.update(|vacancies| vacancies - 1);
        chunk.live.update(|live| live | 1 << index);
        chunk.note(Changes::Members);
        if chunk.vacancies.get() == 0 {
            chunk.is_open.set(false);
            self.filling = None;
        }
        self.len += 1;
        // SAFETY: the slot was not held, so nothing else points to it. It is laid out for the
        // value's type, and its one handle is the pool's.
        unsafe {
            let slot = Chunk::slot(*page.0, index);
            slot.write(Header::new((index * chunk.stride) as u16 | flags & FLAG_BITS));
            value.move_to(slot.byte_add(chunk.value_offset as usize).cast().as_ptr());
            (number * PAGE + index, SlotRef::new(slot))
        }
    }

    #[cold]
    fn open_chunk(&mut self) -> u32 {
        let reopened = self.ledger.open.borrow_mut().pop();
        *self.filling.insert(reopened.unwrap_or_else(|| {
            let number = self.chunks.len() as u32;
            assert!(number < u32::MAX / PAGE, "a pool holds fewer than 2^32 values");
            // Most types have only a few values.
            let wanted = if number == 0 { 8 } else { PAGE as u8 };
            self.chunks.push(Chunk::allocate(self.ty, wanted, Some((self.ledger.clone(), number))));
            number
        }))
    }

    /// # Panics
    /// If the pool has no value of this number.
    #[inline(always)]
    pub fn get(&self, number: u32) -> SlotRef<'_> {
        self.page(number / PAGE).slot(number % PAGE)
    }

    /// Drops a value, and leaves these flags for the handles that remain.
    ///
    /// # Panics
    /// If the pool has no value of this number.
    #[inline(always)]
    pub fn remove(&mut self, number: u32, flags: Flags, site: Option<Site>) {
        let (chunk, index) = (self.chunks[(number / PAGE) as usize], number % PAGE);
        let value = self.take(number);
        let header = value.slot().header();
        if header.handles.get() == 1 && header.state() == 0 && !self.ty.needs_drop() {
            mem::forget(value);
            // SAFETY: the pool keeps the chunk, and the handle that was forgotten was the last.
            return unsafe { Chunk::vacate(chunk, index) };
        }
        value.slot().set_flags(flags);
        header.remember(site);
    }

    #[inline(always)]
    fn take(&mut self, number: u32) -> Owned {
        let page = PageRef::new(&self.chunks[(number / PAGE) as usize]);
        let slot = page.slot(number % PAGE);
        page.chunk().live.update(|live| live & !(1 << (number % PAGE)));
        page.chunk().note(Changes::Members);
        self.len -= 1;
        // The pool's count moves to the new owner.
        Owned(Handle(slot.0))
    }

    #[inline]
    pub fn page(&self, number: u32) -> PageRef<'_> {
        PageRef::new(&self.chunks[number as usize])
    }

    /// Every value with its number.
    pub fn iter(&self) -> impl Iterator<Item = (u32, SlotRef<'_>)> {
        (0..self.chunks.len() as u32).flat_map(|number| {
            let page = self.page(number);
            page.indexes().map(move |index| (number * PAGE + index, page.slot(index)))
        })
    }

    #[cfg(feature = "state")]
    pub fn mark_clean(&self) {
        for number in self.ledger.changed.borrow_mut().drain(..) {
            self.page(number).chunk().changes.set(Changes::None);
        }
    }

    #[cfg(feature = "state")]
    pub fn changed_pages(&self) -> Vec<u32> {
        self.ledger.changed.borrow().clone()
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let numbers: Vec<u32> = self.iter().map(|(number, _)| number).collect();
        // Dropped last, so that a panic in one of them leaks no chunk.
        let _values: Vec<Owned> = numbers.into_iter().map(|number| self.take(number)).collect();
        for chunk in &self.chunks {
            PageRef::new(chunk).chunk().pool.take();
            // SAFETY: the chunk was kept for this pool, which does not use it again.
            unsafe { Chunk::free_if_unused(*chunk) }
        }
    }
}

/// One chunk of a pool, which stays borrowed for `'a` and so keeps its live slots held.
#[derive(Clone, Copy)]
pub(crate) struct PageRef<'a>(pub(super) &'a NonNull<Chunk>);

impl<'a> PageRef<'a> {
    #[inline(always)]
    fn new(entry: &'a NonNull<Chunk>) -> Self {
        Self(entry)
    }

    #[inline(always)]
    pub(super) fn chunk(self) -> &'a Chunk {
        // SAFETY: a pool's chunks are allocated.
        unsafe { self.0.as_ref() }
    }

    /// The indexes of the live slots, ascending.
    #[inline]
    pub fn indexes(self) -> impl ExactSizeIterator<Item = u32> + use<> {
        bits(self.chunk().live.get())
    }

    #[inline(always)]
    pub fn slot(self, index: u32) -> SlotRef<'a> {
        assert!(self.chunk().live.get() >> (index % PAGE) & 1 == 1, "the slot is live");
        // SAFETY: a live slot is within the capacity, and the pool holds it.
        unsafe { SlotRef::new(Chunk::slot(*self.0, index % PAGE)) }
    }
}
