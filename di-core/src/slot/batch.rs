//! The values of parcels that are alike, taken out a type at a time.

use std::marker::PhantomData;
use std::ptr::{self, NonNull};

use arrayvec::ArrayVec;

use super::header::Header;
use super::parcel::{Label, Parcel};

/// No parcel has this size.
const CLOSED: usize = usize::MAX;

/// Owns values that still lie in their parcels, and leaks those that are not moved out. All the
/// parcels have the same labels at the same offsets.
pub(crate) struct Batch<'a, N: 'static> {
    /// Where each parcel's values start. More would not fit on a page.
    starts: ArrayVec<*mut u8, 64>,
    labels: ArrayVec<(usize, &'static Label<N>), 16>,
    /// The size of a parcel with exactly those labels, while more may join.
    size: usize,
    /// The index of the label that is next.
    next: usize,
    parcels: PhantomData<&'a mut Parcel<N>>,
}

impl<'a, N> Batch<'a, N> {
    /// One that no parcel can join.
    #[inline(always)]
    pub fn new() -> Self {
        let (starts, labels) = (ArrayVec::new(), ArrayVec::new());
        Self { starts, labels, size: CLOSED, next: 0, parcels: PhantomData }
    }

    /// Readies a new batch for parcels like this one, unless that has too many values.
    #[inline(always)]
    pub fn ready_for(&mut self, like: &Parcel<N>) -> bool {
        assert!(self.size == CLOSED && self.labels.is_empty(), "a batch is readied once");
        let mut offset = 0;
        for label in like.labels() {
            if self.labels.try_push((offset, label)).is_err() {
                return false;
            }
            offset += label.step();
        }
        self.size = offset;
        true
    }

    /// The number of parcels.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// The labels that are left, the next first.
    #[inline(always)]
    pub fn labels(&self) -> impl ExactSizeIterator<Item = &'static Label<N>> + Clone {
        self.labels[self.next..].iter().map(|&(_, label)| label)
    }

    /// Takes the values of a parcel, if it has the expected labels and none has been moved yet.
    #[inline(always)]
    pub fn join(&mut self, parcel: &'a mut Parcel<N>) -> bool {
        let (start, size) = parcel.rest();
        let has_label = |&(offset, label): &(usize, &Label<N>)| {
            // SAFETY: the parcel is as long, and has had the same labels so far, so one is here.
            ptr::eq(label, unsafe { start.add(offset).cast::<&Label<N>>().read_unaligned() })
        };
        let has_joined = size == self.size
            && match &self.labels[..] {
                // Spelled out, because a loop over so few costs more than its work.
                [a] => has_label(a),
                [a, b] => has_label(a) && has_label(b),
                [a, b, c] => has_label(a) && has_label(b) && has_label(c),
                labels => labels.iter().all(has_label),
            }
            && self.starts.try_push(start).is_ok();
        if has_joined {
            parcel.give_up_rest();
        }
        has_joined
    }

    /// Moves the values with the next label into the lowest slots of `room`, and returns the rest.
    ///
    /// # Safety
    /// `room` has a slot for each. Counted from `first`, those are slots of a chunk for that label's
    /// type, and nothing else points to them.
    #[inline(always)]
    pub(super) unsafe fn move_to(&mut self, first: NonNull<Header>, room: u64) -> u64 {
        let (offset, label) = self.labels[self.next];
        (self.next, self.size) = (self.next + 1, CLOSED);
        // SAFETY: each parcel still has a value of that type after the label, and `next` has moved
        // past it.
        unsafe { (label.ty().move_to_slots)(&self.starts, offset + Label::<N>::SIZE, first, room) }
    }
}
