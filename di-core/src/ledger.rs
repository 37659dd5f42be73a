//! The books that storage keeps beside the values. Nothing here points at a value.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;

use crate::id::ObjectId;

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

/// What is rarely read about a value, kept apart so that frames do not load it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Record {
    pub owner: ObjectId,
    /// Counts up with each attach and never rewinds: both the attach order and the identity.
    pub serial: u64,
}

impl Record {
    /// That of the like value, `objects` further on in a run of objects with this many values each.
    #[inline(always)]
    pub fn after(self, objects: usize, values_each: u64) -> Self {
        let (owner, objects) = (self.owner.0, objects as u64);
        Self { owner: ObjectId(owner + objects), serial: self.serial + objects * values_each }
    }
}

/// For each slot, half of its owner's id, and above that the same half of its serial.
type Halves = [Cell<u64>; PAGE as usize];

fn zeroed_halves() -> Box<Halves> {
    Box::new([const { Cell::new(0) }; PAGE as usize])
}

#[inline(always)]
fn pair(low: u64, high: u64) -> u64 {
    low & u64::from(u32::MAX) | high << 32
}

/// The records of one page. Few games count past 2^32, so the upper halves wait until one does.
pub(crate) struct Records {
    lower: Box<Halves>,
    upper: OnceCell<Box<Halves>>,
}

impl Records {
    pub fn new() -> Self {
        Self { lower: zeroed_halves(), upper: OnceCell::new() }
    }

    #[inline]
    pub fn get(&self, index: u32) -> Record {
        let lower = self.lower[index as usize].get();
        let upper = self.upper.get().map_or(0, |upper| upper[index as usize].get());
        Record { owner: ObjectId(pair(lower, upper)), serial: pair(lower >> 32, upper >> 32) }
    }

    #[inline(always)]
    pub fn set(&self, index: u32, Record { owner: ObjectId(owner), serial }: Record) {
        self.lower[index as usize].set(pair(owner, serial));
        if self.needs_upper(owner | serial) {
            self.set_upper(index, pair(owner >> 32, serial >> 32));
        }
    }

    /// Gives the first slot `first`, and the others those [after](Record::after) it.
    #[inline(always)]
    pub fn set_each(&self, slots: u64, first: Record, values_each: u64) {
        let last = first.after(PAGE as usize, values_each);
        if self.needs_upper(last.owner.0 | last.serial) {
            let records = (0..).map(|count| first.after(count, values_each));
            return bits(slots).zip(records).for_each(|(index, record)| self.set(index, record));
        }
        let (lower, mut next) = (&*self.lower, pair(first.owner.0, first.serial));
        for index in bits(slots) {
            lower[index as usize].set(next);
            next += pair(1, values_each);
        }
    }

    #[inline(always)]
    fn needs_upper(&self, largest: u64) -> bool {
        largest >> 32 != 0 || self.upper.get().is_some()
    }

    #[cold]
    fn set_upper(&self, index: u32, halves: u64) {
        self.upper.get_or_init(zeroed_halves)[index as usize].set(halves);
    }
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
