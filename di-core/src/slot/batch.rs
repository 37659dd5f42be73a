//! The values of parcels that are alike, taken out a type at a time.

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

use super::header::Header;
use super::parcel::{Label, Parcel, labels};

/// More would be no quicker, and would not fit in the cache.
const MOST: usize = 64;

/// Owns values that still lie in their parcels. All have the same labels at the same offsets.
pub(crate) struct Batch<'a, N: 'static> {
    /// Where each parcel's values start. The first `len` are set, and that is at least one.
    starts: [MaybeUninit<*mut u8>; MOST],
    len: usize,
    /// The offset of the label that is next, and of the end.
    next: usize,
    end: usize,
    /// How many parcels have given up the value with that label.
    done: usize,
    parcels: PhantomData<&'a mut Parcel<N>>,
}

impl<'a, N> Batch<'a, N> {
    #[inline(always)]
    pub fn of(parcel: &'a mut Parcel<N>) -> Self {
        let (start, end) = parcel.rest();
        parcel.reset();
        let starts = [const { MaybeUninit::uninit() }; MOST];
        let mut batch = Self { starts, len: 1, next: 0, end, done: 0, parcels: PhantomData };
        batch.starts[0].write(start);
        batch
    }

    /// The number of parcels.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn starts(&self) -> &[*mut u8] {
        // SAFETY: the first `len` are set.
        unsafe { std::slice::from_raw_parts(self.starts.as_ptr().cast(), self.len) }
    }

    /// The labels that are left, the next first.
    #[inline(always)]
    pub fn labels(&self) -> impl Iterator<Item = &'static Label<N>> + Clone {
        // SAFETY: a label or the end is at `next`, in a parcel that is borrowed.
        unsafe { labels(self.starts[0].assume_init(), self.next, self.end) }
    }

    /// Takes the values of another parcel, if it has the same labels and none has been moved yet.
    #[inline(always)]
    pub fn join(&mut self, parcel: &'a mut Parcel<N>) -> bool {
        let (start, end) = parcel.rest();
        let mut offset = 0;
        let is_alike = (end, self.next | self.done) == (self.end, 0)
            && self.len < MOST
            && self.labels().all(|ours| {
                // SAFETY: the parcel is as long, and has had the same steps so far.
                let theirs = unsafe { start.add(offset).cast::<&Label<N>>().read_unaligned() };
                offset += ours.step();
                ptr::eq(ours, theirs)
            });
        if is_alike {
            parcel.reset();
            self.starts[self.len].write(start);
            self.len += 1;
        }
        is_alike
    }

    /// Moves values with the next label into the lowest slots of `room`, until either runs out.
    /// Returns the rest of the room, and how many it moved.
    ///
    /// # Safety
    /// `label` is the next one. The slots in `room`, counted from `first`, are laid out for its type,
    /// and nothing else points to them.
    #[inline(always)]
    pub(super) unsafe fn move_to(
        &mut self,
        label: &Label<N>,
        first: NonNull<Header>,
        room: u64,
    ) -> (u64, usize) {
        let (sources, offset) = (&self.starts()[self.done..], self.next + Label::<N>::SIZE);
        // SAFETY: each of these parcels still has a value of that type after the label.
        let (rest, moved) = unsafe { (label.ty().move_to_slots)(sources, offset, first, room) };
        self.done += moved;
        if self.done == self.len {
            (self.next, self.done) = (self.next + label.step(), 0);
        }
        (rest, moved)
    }

    #[cold]
    fn drop_rest(&mut self) {
        while let Some(label) = { self.labels().next() } {
            for start in &self.starts()[self.done..] {
                // SAFETY: this parcel still has a value of that type after the label.
                unsafe { label.ty().drop_value(start.add(self.next + Label::<N>::SIZE)) }
            }
            (self.next, self.done) = (self.next + label.step(), 0);
        }
    }
}

impl<N> Drop for Batch<'_, N> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.next != self.end {
            self.drop_rest();
        }
    }
}
