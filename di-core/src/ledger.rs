//! The books that storage keeps beside the values. Nothing here points at a value.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

/// The most slots that a page has, so that a `u64` has a bit for each.
pub(crate) const PAGE: u32 = 64;

/// The indexes of the set bits, ascending.
#[inline]
pub(crate) fn bits(mut mask: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros())?;
        mask &= mask - 1;
        Some(index)
    })
}

/// How many bits are set in a row, from `index` upwards.
#[inline(always)]
pub(crate) fn in_a_row(mask: u64, index: u32) -> u32 {
    (mask >> (index % PAGE)).trailing_ones()
}

/// Whether no clear bit lies between two that are set.
#[inline(always)]
pub(crate) fn is_row(mask: u64) -> bool {
    mask.wrapping_add(mask & mask.wrapping_neg()) & mask == 0
}

/// The mask of `len` bits in a row, from `index` upwards. There is at least one.
#[inline(always)]
pub(crate) fn row(index: u32, len: u32) -> u64 {
    u64::MAX >> (PAGE - len) << index
}

/// What has happened on a page since it was last marked clean.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Changes {
    None,
    Values,
    Members,
}

/// What pages report to their pool. The lists have their numbers in it.
#[derive(Default)]
pub(crate) struct Ledger {
    pub values: Cell<usize>,
    /// Pages with room, each listed once, in the order in which they gained it.
    pub open: RefCell<VecDeque<u32>>,
    /// Pages with changes, each listed once.
    pub changed: RefCell<Vec<u32>>,
}

/// How far a value takes part in its engine's calls.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Presence {
    /// Left out of updates, `all` and events.
    Hidden,
    /// Left out of updates.
    Halted,
    Running,
}

/// The presence of each slot of one page. A new value is running.
#[derive(Default)]
pub(crate) struct Presences {
    hidden: Cell<u64>,
    /// The hidden ones too.
    halted: Cell<u64>,
}

impl Presences {
    /// The slots that have at least this presence.
    #[inline(always)]
    pub fn at_least(&self, presence: Presence) -> u64 {
        match presence {
            Presence::Hidden => u64::MAX,
            Presence::Halted => !self.hidden.get(),
            Presence::Running => !self.halted.get(),
        }
    }

    pub fn set(&self, slots: u64, presence: Presence) {
        let marks_below = |level| if presence < level { slots } else { 0 };
        self.hidden.update(|hidden| hidden & !slots | marks_below(Presence::Halted));
        self.halted.update(|halted| halted & !slots | marks_below(Presence::Running));
    }
}
