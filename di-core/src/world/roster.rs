//! A column's values in attach order.
//!
//! Most types are never listed, so a roster is made when it is first read. Adding or removing one
//! value leaves it alone: it claims all the room of a page before that is filled. So it may name a
//! slot that is empty, or one that has had a new value since. The newest claim to a slot is the
//! true one, and the others are swept out before it is read.

use std::cell::{Cell, Ref, RefCell};

use crate::sort::sort_by_number;
use crate::store::{Member, Members, PageId, Pool, Store};

/// Values that were attached one after another, by ascending index.
type Batch = Members;

#[derive(Default)]
pub(super) struct Roster {
    is_kept: Cell<bool>,
    batches: RefCell<Vec<Batch>>,
    /// The page that is being filled. The last batch claims its room.
    filling: Option<PageId>,
    /// Where the batches start that may be out of order, because a restore brought values back.
    unsorted_from: Cell<Option<usize>>,
    /// The number of values at the last sweep, unless there has been a claim since.
    swept_at: Cell<Option<usize>>,
}

impl Roster {
    /// The next values go in the room of this page.
    pub fn claim_room(&mut self, store: &mut Store, page: PageId) {
        if let Some(before) = self.filling.replace(page) {
            store[before].is_filling = false;
        }
        store[page].is_filling = true;
        if self.is_kept.get() {
            self.swept_at.set(None);
            let batches = &mut *self.batches.borrow_mut();
            batches.push(Batch { page, slots: store[page].page.room() });
            // A game that no longer reads the roster must not make it grow.
            if batches.len() == batches.capacity() {
                self.sweep(store, batches, Vec::new());
                batches.reserve(batches.len() + 1);
            }
        }
    }

    /// The value that was added last may be older than others.
    pub fn note_revived(&mut self) {
        if let Some(last) = self.batches.get_mut().len().checked_sub(1) {
            self.swept_at.set(None);
            self.unsorted_from.get_mut().get_or_insert(last);
        }
    }

    /// Nothing changes while this is borrowed, so a second reader never has to sweep.
    #[inline]
    pub fn in_order(&self, store: &Store, pools: &[Pool; 2]) -> Ref<'_, [Batch]> {
        let len = Some(pools[0].len() + pools[1].len());
        if self.swept_at.replace(len) != len {
            self.catch_up(store, pools);
        }
        Ref::map(self.batches.borrow(), Vec::as_slice)
    }

    fn catch_up(&self, store: &Store, pools: &[Pool; 2]) {
        let mut unlisted = Vec::new();
        if !self.is_kept.replace(true) {
            for pool in pools {
                for member in pool.members(store) {
                    unlisted.push(member);
                }
            }
        }
        self.sweep(store, &mut self.batches.borrow_mut(), unlisted);
    }

    /// Leaves only the true claims, in order and with `unlisted` among them.
    fn sweep(&self, store: &Store, batches: &mut Vec<Batch>, mut unlisted: Vec<Member>) {
        for batch in &*batches {
            store[batch.page].unclaimed.set(store[batch.page].page.live());
        }
        for batch in batches.iter_mut().rev() {
            let unclaimed = &store[batch.page].unclaimed;
            batch.slots &= unclaimed.replace(unclaimed.get() & !batch.slots);
        }
        if let Some(from) = self.unsorted_from.take() {
            batches.drain(from..).for_each(|batch| unlisted.extend(batch.iter()));
        }
        batches.retain(|batch| batch.slots != 0);
        if !unlisted.is_empty() {
            merge(store, batches, unlisted);
        }
        if let Some(page) = self.filling {
            append(batches, Batch { page, slots: store[page].page.room() });
        }
    }
}

/// Puts values in their places among batches, none of which is empty.
#[cold]
fn merge(store: &Store, batches: &mut Vec<Batch>, mut late: Vec<Member>) {
    let serial = |member: Member| store.record(member).serial;
    sort_by_number(&mut late, |&member| serial(member));
    let mut old = std::mem::take(batches);
    let mut rest = &mut old[..];
    for member in late {
        let is_older = |other: &Member| serial(*other) < serial(member);
        let older = rest.partition_point(|batch| is_older(&batch.last()));
        batches.extend_from_slice(&rest[..older]);
        rest = &mut rest[older..];
        if let Some(split) = rest.first_mut() {
            for other in split.iter().take_while(is_older) {
                split.slots &= !Batch::of(other).slots;
                append(batches, Batch::of(other));
            }
        }
        append(batches, Batch::of(member));
    }
    batches.extend_from_slice(rest);
}

fn append(batches: &mut Vec<Batch>, next: Batch) {
    match batches.last_mut() {
        Some(last)
            if last.page == next.page && last.last().index() < next.slots.trailing_zeros() =>
        {
            last.slots |= next.slots;
        }
        _ => batches.extend(Some(next).filter(|next| next.slots != 0)),
    }
}
