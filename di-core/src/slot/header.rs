//! The layout of one slot.

use std::cell::{Cell, UnsafeCell};
use std::ptr::NonNull;

use crate::error::Site;

/// A value with its counts. Public only so that `#[provides]` can coerce a reference to one.
#[repr(C)]
pub struct Slot<T: ?Sized> {
    pub(super) header: Header,
    pub(super) value: UnsafeCell<T>,
}

#[repr(C)]
pub(super) struct Header {
    /// The state in the upper half, and the place in the lower. They are written as one, because
    /// some processors take much longer to store two bytes than four. It comes first, because on x86
    /// a comparison with a constant merges with its jump only where the address has no offset.
    word: Cell<u32>,
    /// The number of those that hold the slot, less one.
    pub sharers: Cell<u32>,
    /// Where the value was last borrowed or removed. `None` stands for the engine.
    #[cfg(debug_assertions)]
    site: Cell<Option<Site>>,
}

// A state is a `READER` for each reader, or `WRITER`; plus `GONE` once the value has been removed.
pub(super) const READER: u32 = 1 << 16;
pub(super) const WRITER: u32 = 0x7fff * READER;
pub(super) const GONE: u32 = 0x8000 * READER;

/// The header of no slot, whose value is gone. It is never written.
pub(super) const UNFILLED: NonNull<Header> = {
    struct Shared(Header);
    // SAFETY: nothing holds it, so its count never changes, and each borrow is refused before it writes.
    unsafe impl Sync for Shared {}
    static SHARED: Shared = Shared(Header::with_word(GONE));
    NonNull::from_ref(&SHARED.0)
};

impl Header {
    #[inline(always)]
    pub fn new(place: u16) -> Self {
        Self::with_word(place as u32)
    }

    #[inline(always)]
    const fn with_word(word: u32) -> Self {
        Self {
            word: Cell::new(word),
            sharers: Cell::new(0),
            #[cfg(debug_assertions)]
            site: Cell::new(None),
        }
    }

    /// The distance from the chunk's first slot. It is widened here so that only its own half is
    /// read: a read of the whole word would wait for a byte of the state that was just written.
    #[inline(always)]
    pub fn place(&self) -> usize {
        self.word.get() as u16 as usize
    }

    #[inline(always)]
    pub fn state(&self) -> u32 {
        self.word.get() & !(READER - 1)
    }

    /// Whether the state is less than this one.
    #[inline(always)]
    pub fn is_below(&self, state: u32) -> bool {
        self.word.get() < state
    }

    /// Whether the slot has one holder and a state of zero.
    #[inline(always)]
    pub fn is_idle_and_unshared(&self) -> bool {
        u64::from(self.sharers.get()) << 32 | u64::from(self.word.get()) < u64::from(READER)
    }

    #[inline(always)]
    pub fn raise(&self, by: u32) {
        self.word.set(self.word.get() + by);
    }

    #[inline(always)]
    pub fn lower(&self, by: u32) {
        self.word.set(self.word.get() - by);
    }

    /// Returns whether the value is to be dropped now: it was neither gone nor borrowed.
    #[inline(always)]
    pub fn make_gone(&self, site: Option<Site>) -> bool {
        if self.is_below(GONE) {
            self.remember(site);
        }
        self.word.replace(self.word.get() | GONE) < READER
    }

    /// Adds a `WRITER` to a state of zero. Nothing may remove the value until the guard is dropped.
    #[inline(always)]
    pub fn write_briefly(&self) -> Writing<'_> {
        Writing { word: &self.word, before: self.word.replace(self.word.get() + WRITER) }
    }

    #[inline(always)]
    pub fn remember(&self, _site: Option<Site>) {
        #[cfg(debug_assertions)]
        self.site.set(_site);
    }

    pub fn site(&self) -> Option<Site> {
        #[cfg(debug_assertions)]
        return self.site.get();
        #[cfg(not(debug_assertions))]
        None
    }
}

/// Puts a header back as it was, which is quicker than to subtract and to test the rest.
pub(super) struct Writing<'a> {
    word: &'a Cell<u32>,
    before: u32,
}

impl Drop for Writing<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.word.set(self.before);
    }
}

/// Sums up many headers, with one instruction for each thing that is asked of them.
#[derive(Clone, Copy)]
pub(super) struct States {
    any: u32,
    all: u32,
    sharers: u32,
}

impl States {
    pub const NONE: Self = Self { any: 0, all: u32::MAX, sharers: 0 };

    #[inline(always)]
    pub fn with(self, header: &Header) -> Self {
        let (word, sharers) = (header.word.get(), header.sharers.get());
        Self { any: self.any | word, all: self.all & word, sharers: self.sharers | sharers }
    }

    /// Whether one of them is held more than once.
    #[inline(always)]
    pub fn has_other_handles(self) -> bool {
        self.sharers != 0
    }

    #[inline(always)]
    pub fn has_borrow(self) -> bool {
        self.any & WRITER != 0
    }

    #[inline(always)]
    pub fn are_all_gone(self) -> bool {
        self.all & GONE != 0
    }
}
