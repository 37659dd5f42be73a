//! The values of parcels that are alike, taken out a type at a time.

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

use super::header::Header;
use super::parcel::{Label, Parcel};

/// A list of at most `MOST`, which costs nothing to make and never allocates.
struct Few<T: Copy, const MOST: usize> {
    items: [MaybeUninit<T>; MOST],
    len: usize,
}

impl<T: Copy, const MOST: usize> Few<T, MOST> {
    #[inline(always)]
    fn new() -> Self {
        Self { items: [const { MaybeUninit::uninit() }; MOST], len: 0 }
    }

    /// Returns whether there was room.
    #[inline(always)]
    fn push(&mut self, item: T) -> bool {
        let Some(place) = self.items.get_mut(self.len) else { return false };
        place.write(item);
        self.len += 1;
        true
    }

    #[inline(always)]
    fn as_slice(&self) -> &[T] {
        // SAFETY: `push` has written the first `len`.
        unsafe { std::slice::from_raw_parts(self.items.as_ptr().cast(), self.len) }
    }
}

/// No parcel has this size.
const CLOSED: usize = usize::MAX;

/// Owns values that still lie in their parcels. All have the same labels at the same offsets.
pub(crate) struct Batch<'a, N: 'static> {
    /// Where each parcel's values start. More would be no quicker, and would not fit in the cache.
    starts: Few<*mut u8, 64>,
    labels: Few<(usize, &'static Label<N>), 16>,
    /// That of each parcel, while more may join.
    size: usize,
    /// The index of the label that is next, and how many parcels have given up that value.
    next: usize,
    done: usize,
    parcels: PhantomData<&'a mut Parcel<N>>,
}

impl<'a, N> Batch<'a, N> {
    /// One that no parcel can join.
    #[inline(always)]
    pub fn new() -> Self {
        let (starts, labels) = (Few::new(), Few::new());
        Self { starts, labels, size: CLOSED, next: 0, done: 0, parcels: PhantomData }
    }

    /// Readies a new batch for parcels like this one, unless that has too many values.
    #[inline(always)]
    pub fn expect(&mut self, like: &Parcel<N>) -> bool {
        assert!(self.labels.len + self.starts.len == 0, "a batch is readied once");
        let mut offset = 0;
        for label in like.labels() {
            if !self.labels.push((offset, label)) {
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
        self.starts.len
    }

    /// The labels that are left, the next first.
    #[inline(always)]
    pub fn labels(&self) -> impl ExactSizeIterator<Item = &'static Label<N>> + Clone {
        self.labels.as_slice()[self.next..].iter().map(|&(_, label)| label)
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
            && self.labels.as_slice().iter().all(has_label)
            && self.starts.push(start);
        if has_joined {
            parcel.reset();
        }
        has_joined
    }

    /// Moves values with the next label into the lowest slots of `room`, until either runs out.
    /// Returns the rest of the room, and how many it moved.
    ///
    /// # Safety
    /// The slots in `room`, counted from `first`, are laid out for that label's type, and nothing
    /// else points to them.
    #[inline(always)]
    pub(super) unsafe fn move_to(&mut self, first: NonNull<Header>, room: u64) -> (u64, usize) {
        let (offset, label) = self.labels.as_slice()[self.next];
        let (sources, offset) = (&self.starts.as_slice()[self.done..], offset + Label::<N>::SIZE);
        // SAFETY: each of these parcels still has a value of that type after the label.
        let (rest, moved) = unsafe { (label.ty().move_to_slots)(sources, offset, first, room) };
        (self.done, self.size) = (self.done + moved, CLOSED);
        if self.done == self.len() {
            (self.next, self.done) = (self.next + 1, 0);
        }
        (rest, moved)
    }
}

impl<N> Drop for Batch<'_, N> {
    #[inline(always)]
    fn drop(&mut self) {
        for &(offset, label) in &self.labels.as_slice()[self.next..] {
            for start in &self.starts.as_slice()[std::mem::take(&mut self.done)..] {
                // SAFETY: this parcel still has a value of that type after the label.
                unsafe { label.ty().drop_value(start.add(offset + Label::<N>::SIZE)) }
            }
        }
    }
}
