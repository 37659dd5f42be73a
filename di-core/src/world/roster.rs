//! A column's values in attach order.
//!
//! Most types are never listed, so a roster is made when it is first read. A removal leaves it
//! alone, so it may name a slot that is empty, or name one again that has a new value. The newest
//! claim to a slot is the true one, and the others are swept out before it is read.

use std::cell::{Cell, Ref, RefCell};

use crate::ledger::bits;
use crate::store::{Member, PageId, Pool, Store};

/// Values on one page that were attached one after another, by ascending index.
#[derive(Clone, Copy)]
pub(crate) struct Batch {
    pub page: PageId,
    pub slots: u64,
}

impl Batch {
    #[inline(always)]
    fn of(member: Member) -> Self {
        Self { page: member.page(), slots: 1 << member.index() }
    }

    fn members(self) -> impl Iterator<Item = Member> {
        bits(self.slots).map(move |index| Member::new(self.page, index))
    }

    fn last(self) -> Member {
        Member::new(self.page, self.slots.ilog2())
    }

    /// Takes in a batch of one value, if that can follow its own.
    #[inline(always)]
    fn absorb(&mut self, next: Self) -> bool {
        let follows = self.page == next.page && self.slots < next.slots;
        if follows {
            self.slots |= next.slots;
        }
        follows
    }
}

#[derive(Default)]
pub(super) struct Roster {
    is_kept: Cell<bool>,
    batches: RefCell<Vec<Batch>>,
    /// Where the batches start that may be out of order, because a restore brought values back.
    unsorted_from: Cell<Option<usize>>,
    /// The number of values at the last sweep, unless one has been added since.
    swept_at: Cell<Option<usize>>,
}

impl Roster {
    /// A value that `is_revived` may be older than some that are listed.
    #[inline(always)]
    pub fn add(&mut self, store: &Store, member: Member, is_revived: bool) {
        if self.is_kept.get() {
            self.swept_at.set(None);
            let (new, last) = (Batch::of(member), self.batches.get_mut().last_mut());
            if is_revived || !last.is_some_and(|last| last.absorb(new)) {
                self.add_batch(store, new, is_revived);
            }
        }
    }

    fn add_batch(&mut self, store: &Store, batch: Batch, is_revived: bool) {
        let batches = self.batches.get_mut();
        if is_revived {
            self.unsorted_from.get_mut().get_or_insert(batches.len());
        }
        batches.push(batch);
        // A game that no longer reads the roster must not make it grow.
        if batches.len() == batches.capacity() {
            sweep(store, batches, self.unsorted_from.take());
            batches.reserve(batches.len() + 1);
        }
    }

    /// Nothing changes while this is borrowed, so a second reader never has to sweep.
    #[inline]
    pub fn in_order(&self, store: &Store, pools: &[Pool; 2]) -> Ref<'_, [Batch]> {
        let len = Some(pools[0].len + pools[1].len);
        if self.swept_at.replace(len) != len {
            self.catch_up(store, pools);
        }
        Ref::map(self.batches.borrow(), Vec::as_slice)
    }

    fn catch_up(&self, store: &Store, pools: &[Pool; 2]) {
        let batches = &mut *self.batches.borrow_mut();
        if self.is_kept.replace(true) {
            sweep(store, batches, self.unsorted_from.take());
        } else {
            merge(store, batches, pools.iter().flat_map(|pool| pool.members(store)).collect());
        }
    }
}

/// Leaves only the true claims, in order.
fn sweep(store: &Store, batches: &mut Vec<Batch>, unsorted_from: Option<usize>) {
    for batch in &*batches {
        store[batch.page].unclaimed.set(store[batch.page].page.live());
    }
    for batch in batches.iter_mut().rev() {
        let unclaimed = &store[batch.page].unclaimed;
        batch.slots &= unclaimed.replace(unclaimed.get() & !batch.slots);
    }
    let late = unsorted_from.map(|from| batches.drain(from..).flat_map(Batch::members).collect());
    batches.retain(|batch| batch.slots != 0);
    if let Some(late) = late {
        merge(store, batches, late);
    }
}

/// Puts values in their places among batches, none of which is empty.
#[cold]
fn merge(store: &Store, batches: &mut Vec<Batch>, mut late: Vec<Member>) {
    let serial = |member: Member| store.record(member).serial;
    late.sort_by_key(|&member| serial(member));
    let mut old = std::mem::take(batches);
    let mut rest = &mut old[..];
    for member in late {
        let is_older = |other: &Member| serial(*other) < serial(member);
        let older = rest.partition_point(|batch| is_older(&batch.last()));
        batches.extend_from_slice(&rest[..older]);
        rest = &mut rest[older..];
        if let Some(split) = rest.first_mut() {
            for other in split.members().take_while(is_older) {
                split.slots &= !Batch::of(other).slots;
                append(batches, other);
            }
        }
        append(batches, member);
    }
    batches.extend_from_slice(rest);
}

fn append(batches: &mut Vec<Batch>, member: Member) {
    if !batches.last_mut().is_some_and(|last| last.absorb(Batch::of(member))) {
        batches.push(Batch::of(member));
    }
}
