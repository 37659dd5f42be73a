//! Counted pointers to slots.

use std::marker::PhantomData;
use std::ptr::NonNull;

use super::chunk::{self, Chunk, Head};
use super::header::{GONE, Header};
use super::value_type::ValueType;
use crate::error::Site;
use crate::ledger::Presence;
use crate::record::Record;

/// A slot of any type, held by someone else for `'a`.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub(crate) struct SlotRef<'a>(pub(super) NonNull<Header>, PhantomData<&'a Header>);

impl<'a> SlotRef<'a> {
    /// # Safety
    /// The slot stays held for `'a`.
    #[inline(always)]
    pub(super) unsafe fn new(slot: NonNull<Header>) -> Self {
        Self(slot, PhantomData)
    }

    #[inline(always)]
    pub(super) fn header(self) -> &'a Header {
        // SAFETY: a held slot is allocated, and its header is made of cells.
        unsafe { &*self.0.as_ptr() }
    }

    #[inline(always)]
    pub(super) fn head(self) -> &'a Head {
        // SAFETY: a held slot keeps its chunk allocated.
        unsafe { &*chunk::prefix_of(self.0, self.header().place()) }
    }

    /// Its chunk and its index there, if it is on a page.
    #[inline(always)]
    pub(super) fn on_page(self) -> Option<(&'a Chunk, u32)> {
        let chunk = self.head().chunk()?;
        Some((chunk, chunk.index_of(self.header().place())))
    }

    #[inline(always)]
    pub fn ty(self) -> &'static ValueType {
        self.head().ty
    }

    /// Tells the slot from every other that is held.
    #[cfg(feature = "inspect")]
    pub fn address(self) -> usize {
        self.0.addr().get()
    }

    /// The default for a value that is on no page.
    #[inline]
    pub fn record(self) -> Record {
        self.on_page().map_or_else(Record::default, |(chunk, index)| chunk.records.get(index))
    }

    /// Whether it has at least this presence. A value that is on no page is always running.
    #[inline]
    pub fn is(self, presence: Presence) -> bool {
        self.on_page().is_none_or(|(chunk, at)| chunk.presences.at_least(presence) >> at & 1 == 1)
    }

    #[inline(always)]
    pub fn is_alive(self) -> bool {
        self.header().is_below(GONE)
    }

    #[inline]
    pub fn is_borrowed(self) -> bool {
        self.header().state() & !GONE != 0
    }

    #[cfg(feature = "state")]
    pub fn is_borrowed_mutably(self) -> bool {
        use super::header::{READER, WRITER};
        self.header().state() & !GONE >= WRITER - READER
    }

    /// Where the value was last borrowed or removed, in a debug build.
    pub fn site(self) -> Option<Site> {
        self.header().site()
    }

    /// Whether a value that is on no page has been borrowed mutably since the last call.
    #[cfg(feature = "state")]
    pub fn take_changed(self) -> bool {
        use crate::ledger::Changes;
        self.head().changes.replace(Changes::None) != Changes::None
    }

    #[inline(always)]
    pub fn handle(self) -> Handle {
        let sharers = &self.header().sharers;
        sharers.set(sharers.get().wrapping_add(1));
        if sharers.get() == 0 {
            // Leaked handles must never wrap the count around to a use after free.
            std::process::abort();
        }
        Handle(self.0)
    }

    /// Makes the value gone, if it is not yet, and drops it unless it is borrowed.
    #[inline(always)]
    pub(super) fn remove_value(self) {
        // SAFETY: the slot is held, and that is its type.
        unsafe { (self.ty().remove_values)(self.0, 1, self.site()) }
    }
}

/// Keeps a slot's memory, but not its value.
#[derive(PartialEq)]
#[repr(transparent)]
pub(crate) struct Handle(pub(super) NonNull<Header>);

impl Handle {
    #[inline(always)]
    pub fn slot(&self) -> SlotRef<'_> {
        SlotRef(self.0, PhantomData)
    }
}

impl Clone for Handle {
    #[inline(always)]
    fn clone(&self) -> Self {
        self.slot().handle()
    }
}

impl Drop for Handle {
    #[inline(always)]
    fn drop(&mut self) {
        let header = self.slot().header();
        if header.sharers.replace(header.sharers.get().wrapping_sub(1)) == 0 {
            // SAFETY: this was the last handle.
            unsafe { chunk::release(self.0, header.place()) }
        }
    }
}

/// The one handle that keeps the value too. If the value is borrowed when this is dropped, it is
/// gone at once, and is dropped when the last borrow ends.
pub(crate) struct Owned(pub(super) Handle);

impl Owned {
    /// Puts a value in a chunk of its own.
    #[inline]
    pub fn new<T: 'static>(value: T) -> Self {
        let ty = ValueType::of::<T>();
        // SAFETY: the slot is laid out for a `T`, and one is written there.
        unsafe { Self::alone(ty, |slot| slot.byte_add(ty.offset_in_slot).cast().write(value)) }
    }

    /// # Safety
    /// `write` moves a value of the type `ty` into the slot that it is given.
    #[inline]
    pub(super) unsafe fn alone(
        ty: &'static ValueType,
        write: impl FnOnce(NonNull<Header>),
    ) -> Self {
        let slot = chunk::allocate_alone(ty);
        // SAFETY: the slot is new, and the first of its chunk.
        unsafe { slot.write(Header::new(0)) };
        write(slot);
        Self(Handle(slot))
    }

    #[inline(always)]
    pub fn slot(&self) -> SlotRef<'_> {
        self.0.slot()
    }

    /// Records, in a debug build, where the value was removed. `None` is for one that goes with its owner.
    #[inline]
    pub fn removed_at(self, site: impl Into<Option<Site>>) -> Self {
        self.slot().header().remember(site.into());
        self
    }
}

impl Drop for Owned {
    #[inline]
    fn drop(&mut self) {
        self.slot().remove_value();
    }
}
