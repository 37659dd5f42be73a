//! Lets a value be written without counting the borrow, for as long as nothing could reach it.

use std::cell::Cell;

use super::handle::SlotRef;
use super::header::{READER, WRITER};

/// The way to a `W` that owns pages, and to the value whose turn it is.
///
/// A gate starts shut if it is the only way there. A value that only its page holds is then out of
/// reach, so its borrow is counted only when the gate is first used.
pub(crate) struct Gate<'a, W> {
    owner: &'a W,
    pub(super) current: Cell<Option<SlotRef<'a>>>,
    is_shut: Cell<bool>,
}

impl<'a, W> Gate<'a, W> {
    /// A gate that is open from the start.
    #[inline(always)]
    pub fn new(owner: &'a W, current: Option<SlotRef<'a>>) -> Self {
        Self { owner, current: Cell::new(current), is_shut: Cell::new(false) }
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
    pub fn owner(&self) -> &W {
        self.open();
        self.owner
    }

    #[inline(always)]
    pub fn current(&self) -> Option<SlotRef<'_>> {
        self.open();
        self.current.get()
    }

    #[inline(always)]
    pub(super) fn open(&self) {
        #[cold]
        fn count_borrow(current: Option<SlotRef<'_>>) {
            if let Some(slot) = current.filter(|slot| slot.header().is_below(READER)) {
                slot.header().raise(WRITER);
                slot.header().remember(None);
            }
        }
        if self.is_shut.get() {
            self.is_shut.set(false);
            count_borrow(self.current.get());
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
