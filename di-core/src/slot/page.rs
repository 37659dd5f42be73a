//! Whole pages at a time, with one check of the type, for snapshots.

use std::any::TypeId;
use std::ptr::NonNull;

use super::chunk::{Changes, READER, Record, Slot};
use super::guard::{Ref, RefMut};
use super::handle::SlotRef;
use super::pool::PageRef;

impl<'a> PageRef<'a> {
    pub fn changes(self) -> Changes {
        self.chunk().changes.get()
    }

    /// One bit for each live slot.
    #[inline]
    pub fn live(self) -> u64 {
        self.chunk().live.get()
    }

    #[inline]
    pub fn record(self, index: u32) -> Record {
        self.chunk().records[index as usize].get()
    }

    #[inline]
    pub fn slots(self) -> impl ExactSizeIterator<Item = SlotRef<'a>> {
        self.indexes().map(move |index| self.slot(index))
    }

    /// Each unbroken run of live slots among `chosen`, as its index, its first slot and its length.
    /// Most pages are one run, and a plain loop over it is several times as fast as one over bits.
    #[inline(always)]
    fn runs(self, chosen: u64) -> impl Iterator<Item = (u32, NonNull<u8>, usize)> {
        let (chunk, stride, mut rest) = (*self.0, self.chunk().stride, self.live() & chosen);
        std::iter::from_fn(move || {
            let start = (rest != 0).then(|| rest.trailing_zeros())?;
            let len = (rest >> start).trailing_ones();
            rest &= rest.wrapping_add(1 << start);
            // SAFETY: the slots follow the chunk, and a live one is within its capacity.
            let first = unsafe { chunk.add(1).byte_add((start * stride) as usize) };
            Some((start, first.cast(), len as usize))
        })
    }

    pub fn has_borrowed(self) -> bool {
        let (stride, mut states) = (self.chunk().stride as usize, 0);
        for (_, first, len) in self.runs(u64::MAX) {
            for index in 0..len {
                // SAFETY: the slot is live, so the pool holds it.
                states |=
                    unsafe { SlotRef::new(first.add(index * stride).cast()) }.header().word.get();
            }
        }
        states >= READER
    }

    /// Reads each live value in turn, unless one is borrowed mutably.
    #[inline]
    pub fn map<T: 'static, S>(self, read: impl Fn(&T) -> S) -> Option<Vec<S>> {
        assert!(self.chunk().ty.id == TypeId::of::<T>(), "a page is read as its own type");
        let mut results = Vec::with_capacity(self.indexes().len());
        for (_, first, len) in self.runs(u64::MAX) {
            for index in 0..len {
                // SAFETY: the pool holds the run's slots for `'a`, and their type was just checked.
                results
                    .push(read(&*unsafe { Ref::new(first.cast::<Slot<T>>().add(index), None) }?));
            }
        }
        Some(results)
    }

    /// Writes each chosen value that is not borrowed. `sources` gives those of the slots from an index on.
    #[inline]
    pub fn zip_mut<'s, T: 'static, S: 's>(
        self,
        chosen: u64,
        sources: impl Fn(u32) -> &'s [S],
        write: impl Fn(&mut T, &S),
    ) {
        assert!(self.chunk().ty.id == TypeId::of::<T>(), "a page is read as its own type");
        self.chunk().note(Changes::Values);
        for (start, first, len) in self.runs(chosen) {
            for (index, source) in sources(start)[..len].iter().enumerate() {
                // SAFETY: the pool holds the run's slots for `'a`, and their type was just checked.
                let value = unsafe { RefMut::new(first.cast::<Slot<T>>().add(index), None) };
                if let Some(mut value) = value {
                    write(&mut value, source);
                }
            }
        }
    }
}
