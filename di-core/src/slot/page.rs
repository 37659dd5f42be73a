//! Up to 64 values of one type, each at an index.

use std::any::TypeId;
use std::marker::PhantomData;
use std::ptr::NonNull;
use std::rc::Rc;

use super::chunk::Chunk;
use super::guard::RefMut;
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
        Page { chunk, stride: self.ty.slot.size() as u16 }
    }
}

/// Owns the values in one chunk. Outside handles delay the reuse of an index, so indexes must
/// never decide an order.
pub(crate) struct Page {
    /// Stays allocated until this is dropped.
    chunk: NonNull<Chunk>,
    /// The size of a slot. Where that does not fit, the only index is zero.
    pub(super) stride: u16,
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
        // SAFETY: such a slot is within the capacity, and the slots follow the chunk.
        unsafe { self.chunk.add(1).byte_add(self.stride as usize * index as usize).cast() }
    }

    /// The first of the slots, seen as what they are.
    ///
    /// # Panics
    /// If the page's type is not `T`.
    #[inline(always)]
    pub(super) fn typed<T: 'static>(&self) -> NonNull<Slot<T>> {
        assert!(self.chunk().head.ty.id == TypeId::of::<T>(), "a page is read as its own type");
        // SAFETY: at least one slot follows the chunk.
        unsafe { self.chunk.add(1).cast() }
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

    /// # Panics
    /// If there is no value at this index.
    #[inline(always)]
    pub fn slot(&self, index: u32) -> SlotRef<'_> {
        assert!(self.live() >> (index % PAGE) & 1 == 1, "the slot is live");
        // SAFETY: the slot is live, and the page holds it for as long as it is borrowed.
        unsafe { SlotRef::new(self.address(index % PAGE)) }
    }

    /// The values among `chosen`, by ascending index.
    #[inline]
    pub fn slots(&self, chosen: u64) -> impl Iterator<Item = SlotRef<'_>> {
        // SAFETY: as in `slot`.
        bits(chosen & self.live()).map(|index| unsafe { SlotRef::new(self.address(index)) })
    }

    /// As [`slots`](Self::slots), for a loop that writes to them. The change is noted now, so no
    /// snapshot may be taken during the loop.
    ///
    /// # Panics
    /// If the page's type is not `T`.
    #[inline(always)]
    pub fn writer<T: 'static>(&self, chosen: u64) -> Writer<'_, T> {
        self.chunk().head.note(Changes::Values);
        Writer { first: self.typed(), rest: chosen & self.live(), page: PhantomData }
    }

    /// Makes room of the slots that are free now.
    pub fn open(&mut self) {
        self.presences().set(self.chunk().reopen(), Presence::Running);
    }

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.chunk().room.get() != 0
    }

    /// Returns the value's index. Between two openings, these ascend.
    ///
    /// # Panics
    /// If the page has no room, or is for another type.
    #[inline(always)]
    pub fn insert(&mut self, value: Loose<'_>, record: Record) -> u32 {
        let (chunk, room) = (self.chunk(), self.chunk().room.get());
        assert!(room != 0 && chunk.head.ty.is(value.ty()), "a page has room for the value");
        let (index, rest) = (room.trailing_zeros(), room & (room - 1));
        chunk.head.note(Changes::Members);
        chunk.records.set(index, record);
        // SAFETY: the slot was room, so nothing else points to it. It is laid out for the value's
        // type, and its one handle is the page's.
        unsafe {
            let slot = self.address(index);
            chunk.room.set(rest);
            chunk.live.update(|live| live | room ^ rest);
            slot.write(Header::new((u32::from(self.stride) * index) as u16));
            value.move_to(slot);
        }
        index
    }

    /// Drops a value.
    ///
    /// # Panics
    /// If there is no value at this index.
    #[inline(always)]
    pub fn remove(&mut self, index: u32, site: Option<Site>) {
        let value = self.take(index);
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
    fn take(&mut self, index: u32) -> Owned {
        let slot = self.slot(index).0;
        self.chunk().head.note(Changes::Members);
        self.chunk().live.update(|live| live & !(1 << (index % PAGE)));
        // The page's count moves to the new owner.
        Owned(Handle(slot))
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        // Dropped last, so that a panic in one of them does not leak the chunk.
        let _values: Vec<Owned> = bits(self.live()).map(|index| self.take(index)).collect();
        // SAFETY: the chunk was kept for this page, which does not use it again.
        unsafe { Chunk::abandon(self.chunk) }
    }
}

/// Borrows some values of a page in turn, with no further check of their type.
pub(crate) struct Writer<'a, T> {
    first: NonNull<Slot<T>>,
    /// Live slots.
    rest: u64,
    page: PhantomData<&'a Page>,
}

impl<'a, T: 'a> Iterator for Writer<'a, T> {
    /// A slot, and its value unless that is borrowed.
    type Item = (SlotRef<'a>, Option<RefMut<'a, T>>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.rest == 0 {
            return None;
        }
        let index = self.rest.trailing_zeros();
        self.rest &= self.rest - 1;
        // SAFETY: the slot is live and a `Slot<T>`, and the page holds it for `'a`.
        unsafe {
            let slot = self.first.add(index as usize);
            Some((SlotRef::new(slot.cast()), RefMut::new(slot, None)))
        }
    }
}
