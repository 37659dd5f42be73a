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

type Halves = [Cell<[u32; 2]>; PAGE as usize];

fn zeroed_halves() -> Box<Halves> {
    Box::new([const { Cell::new([0; 2]) }; PAGE as usize])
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
        let upper = self.upper.get().map_or([0; 2], |upper| upper[index as usize].get());
        let whole = |half: usize| u64::from(upper[half]) << 32 | u64::from(lower[half]);
        Record { owner: ObjectId(whole(0)), serial: whole(1) }
    }

    #[inline(always)]
    pub fn set(&self, index: u32, record: Record) {
        self.write(index, record, self.needs_upper(record.owner.0 | record.serial));
    }

    /// Gives the first slot `next`, which then counts on by one owner and by `serial_step`.
    #[inline(always)]
    pub fn set_each(&self, slots: u64, next: &mut Record, serial_step: u64) {
        let Record { owner: ObjectId(mut owner), mut serial } = *next;
        let most = u64::from(PAGE);
        let needs_upper = self.needs_upper((owner + most) | (serial + most * serial_step));
        for index in bits(slots) {
            self.write(index, Record { owner: ObjectId(owner), serial }, needs_upper);
            (owner, serial) = (owner + 1, serial + serial_step);
        }
        *next = Record { owner: ObjectId(owner), serial };
    }

    #[inline(always)]
    fn needs_upper(&self, largest: u64) -> bool {
        largest >> 32 != 0 || self.upper.get().is_some()
    }

    #[inline(always)]
    fn write(&self, index: u32, Record { owner, serial }: Record, needs_upper: bool) {
        self.lower[index as usize].set([owner.0 as u32, serial as u32]);
        if needs_upper {
            self.set_upper(index, owner.0, serial);
        }
    }

    #[cold]
    fn set_upper(&self, index: u32, owner: u64, serial: u64) {
        let upper = self.upper.get_or_init(zeroed_halves);
        upper[index as usize].set([(owner >> 32) as u32, (serial >> 32) as u32]);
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
