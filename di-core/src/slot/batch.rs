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

    /// Takes the values of each parcel in turn, until one lacks the expected labels. Once values have
    /// been moved, it takes no more.
    #[inline(always)]
    pub fn join(&mut self, parcels: impl Iterator<Item = &'a mut Parcel<N>>) {
        let Self { starts, labels, size, .. } = self;
        // SAFETY: `ready_for` listed these labels, the first at zero, and `size` is theirs or `CLOSED`.
        unsafe {
            match labels[..] {
                // Spelled out, so that these few stay in registers.
                [(_, a)] => join(starts, *size, &[(0, a)], parcels),
                [(_, a), b] => join(starts, *size, &[(0, a), b], parcels),
                [(_, a), b, c] => join(starts, *size, &[(0, a), b, c], parcels),
                _ => join(starts, *size, labels, parcels),
            }
        }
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

/// # Safety
/// `labels` are those of a parcel of this size, with their offsets, unless no parcel has that size.
#[inline(always)]
unsafe fn join<'a, N: 'static>(
    starts: &mut ArrayVec<*mut u8, 64>,
    size: usize,
    labels: &[(usize, &'static Label<N>)],
    parcels: impl Iterator<Item = &'a mut Parcel<N>>,
) {
    for parcel in parcels {
        let (start, len) = parcel.rest();
        let has_label = |&(offset, label): &(usize, &Label<N>)| {
            // SAFETY: the parcel is as long, and has had the same labels so far, so one is here.
            ptr::eq(label, unsafe { start.add(offset).cast::<&Label<N>>().read_unaligned() })
        };
        if !(len == size && labels.iter().all(has_label) && starts.try_push(start).is_ok()) {
            return;
        }
        parcel.give_up_rest();
    }
}
