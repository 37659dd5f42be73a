//! Lets a value be written without counting the borrow, for as long as nothing could reach it.

use std::cell::Cell;
use std::ptr::NonNull;

use super::handle::SlotRef;
use super::header::{Header, READER, WRITER};

/// The way to a `W` that owns pages, and to the value whose turn it is.
///
/// A gate starts shut if it is the only way there. A value that only its page holds is then out of
/// reach, so its borrow is counted only when the gate is first used.
pub(crate) struct Gate<'a, W> {
    owner: &'a W,
    /// Held for `'a`. A `SlotRef` in a cell would make every `Context` invariant in its lifetime.
    current: Cell<Option<NonNull<Header>>>,
    is_shut: Cell<bool>,
}

impl<'a, W> Gate<'a, W> {
    /// A gate that is open from the start.
    #[inline(always)]
    pub fn new(owner: &'a W, current: Option<SlotRef<'a>>) -> Self {
        Self { owner, current: Cell::new(current.map(|slot| slot.0)), is_shut: Cell::new(false) }
    }

    /// The caller has `owner` to itself, and lends it to nothing else.
    #[inline(always)]
    pub(super) fn shut(owner: &'a W) -> Self {
        Self { owner, current: Cell::new(None), is_shut: Cell::new(true) }
    }

    #[inline(always)]
    pub(super) fn is_shut(&self) -> bool {
        self.is_shut.get()
    }

    #[inline(always)]
    pub(super) fn is_in_a_turn(&self) -> bool {
        self.current.get().is_some()
    }

    /// # Safety
    /// The slot is held for as long as the gate lives.
    #[inline(always)]
    pub(super) unsafe fn start_turn(&self, slot: SlotRef<'_>) {
        self.current.set(Some(slot.0));
    }

    #[inline(always)]
    pub(super) fn end_turn(&self) {
        self.current.set(None);
    }

    #[inline(always)]
    pub fn owner(&self) -> &W {
        self.open();
        self.owner
    }

    #[inline(always)]
    pub fn current(&self) -> Option<SlotRef<'_>> {
        self.open();
        self.slot()
    }

    #[inline(always)]
    fn slot(&self) -> Option<SlotRef<'_>> {
        // SAFETY: it is held for as long as the gate lives.
        Some(unsafe { SlotRef::new(self.current.get()?) })
    }

    #[inline(always)]
    fn open(&self) {
        #[cold]
        fn count_borrow(current: Option<SlotRef<'_>>) {
            if let Some(slot) = current.filter(|slot| slot.header().is_below(READER)) {
                slot.header().raise(WRITER);
                slot.header().remember(None);
            }
        }
        if self.is_shut.get() {
            self.is_shut.set(false);
            count_borrow(self.slot());
        }
    }
}

/// The turn of a value that began with the gate shut, and with no borrow counted.
pub(super) struct Uncounted<'g, 'a, W>(pub &'g Gate<'a, W>, pub SlotRef<'a>);

impl<W> Drop for Uncounted<'_, '_, W> {
    #[inline(always)]
    fn drop(&mut self) {
        if !self.0.is_shut() {
            self.1.header().lower(WRITER);
        }
    }
}
