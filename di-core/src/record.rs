//! What is rarely read about a value, kept apart so that frames do not load it.

use std::cell::{Cell, OnceCell};

use crate::id::ObjectId;
use crate::ledger::{PAGE, bits};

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

    /// The lowest 16 bits of both numbers.
    #[inline(always)]
    fn low(self) -> u32 {
        u32::from(self.owner.0 as u16) | (self.serial as u32) << 16
    }

    /// Both numbers without those bits.
    #[inline(always)]
    fn high(self) -> Self {
        Self { owner: ObjectId(self.owner.0 >> 16), serial: self.serial >> 16 }
    }

    #[inline(always)]
    fn above(self, low: u32) -> Self {
        let (owner, serial) = (u64::from(low as u16), u64::from(low >> 16));
        Self { owner: ObjectId(self.owner.0 << 16 | owner), serial: self.serial << 16 | serial }
    }
}

/// No record has this as its high part.
const VARIED: Record = Record { owner: ObjectId::NONE, serial: u64::MAX };

/// The records of one page. Values that were attached at about the same time differ only in their low
/// parts, so the high part is kept once, until two differ in that.
#[repr(C)] // So that `shared` and `high` lie together.
pub(crate) struct Records {
    /// The high part of them all, or `VARIED`.
    shared: Cell<Record>,
    /// Their high parts, while those are varied.
    high: OnceCell<Box<Self>>,
    low: [Cell<u32>; PAGE as usize],
}

impl Records {
    pub fn new() -> Box<Self> {
        let low = [const { Cell::new(0) }; PAGE as usize];
        Box::new(Self { shared: Cell::default(), high: OnceCell::new(), low })
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> Record {
        let high = if self.is_varied() { self.varied_high(index) } else { self.shared.get() };
        high.above(self.low[index as usize].get())
    }

    #[inline(always)]
    fn is_varied(&self) -> bool {
        self.shared.get().serial == VARIED.serial
    }

    #[inline(never)]
    fn varied_high(&self, index: u32) -> Record {
        self.high.get().expect("varied parts are kept").get(index)
    }

    /// Here and below, only the records of the slots in `others` are sure to stay as they are.
    #[inline(always)]
    pub fn set(&self, index: u32, record: Record, others: u64) {
        self.low[index as usize].set(record.low());
        self.set_high(1 << index, record.high(), others);
    }

    /// Gives the first slot `first`, and the rest those [after](Record::after) it.
    #[inline(always)]
    pub fn set_each(&self, slots: u64, first: Record, values_each: u64, others: u64) {
        // Only with one high part for all can the steps below neither carry nor overflow.
        if first.after(PAGE as usize, values_each).high() != first.high() {
            return self.set_singly(slots, first, values_each, others);
        }
        let (mut next, step) = (first.low(), Record::default().after(1, values_each).low());
        for index in bits(slots) {
            self.low[index as usize].set(next);
            next += step;
        }
        self.set_high(slots, first.high(), others);
    }

    #[cold]
    fn set_singly(&self, slots: u64, first: Record, values_each: u64, mut others: u64) {
        for (count, index) in bits(slots).enumerate() {
            self.set(index, first.after(count, values_each), others);
            others |= 1 << index;
        }
    }

    #[inline(always)]
    fn set_high(&self, slots: u64, high: Record, others: u64) {
        if high != self.shared.get() {
            self.set_other_high(slots, high, others);
        }
    }

    #[inline(never)]
    fn set_other_high(&self, slots: u64, high: Record, others: u64) {
        if others == 0 {
            return self.shared.set(high);
        }
        let parts = match self.high.get() {
            Some(parts) if self.is_varied() => parts,
            _ => self.vary(others),
        };
        parts.set_all(slots, high, others);
    }

    /// Gives each of these slots the high part that they have shared.
    #[cold]
    fn vary(&self, slots: u64) -> &Self {
        let parts = self.high.get_or_init(Self::new);
        parts.set_all(slots, self.shared.replace(VARIED), 0);
        parts
    }

    #[inline(always)]
    fn set_all(&self, slots: u64, record: Record, others: u64) {
        bits(slots).for_each(|index| self.low[index as usize].set(record.low()));
        self.set_high(slots, record.high(), others);
    }
}
