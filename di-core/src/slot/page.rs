//! Whole pages at a time, with one check of the type, for snapshots.

use std::any::TypeId;
use std::ptr::NonNull;

use super::chunk::{Changes, READER, Slot};
use super::guard::{Ref, RefMut};
use super::handle::SlotRef;
use super::pool::PageRef;

impl<'a> PageRef<'a> {
    pub fn changes(self) -> Changes {
        self.chunk().changes.get()
    }

    pub fn is_empty(self) -> bool {
        self.chunk().live.get() == 0
    }

    #[inline]
    pub fn slots(self) -> impl ExactSizeIterator<Item = SlotRef<'a>> {
        self.indexes().map(move |index| self.slot(index))
    }

    /// Each unbroken run of live slots, as its first slot and its length. Most pages are one run,
    /// and a plain loop over it is several times as fast as one over bits.
    #[inline(always)]
    fn runs(self) -> impl Iterator<Item = (NonNull<u8>, usize)> {
        let (chunk, stride, mut rest) = (*self.0, self.chunk().stride, self.chunk().live.get());
        std::iter::from_fn(move || {
            let start = (rest != 0).then(|| rest.trailing_zeros())?;
            let len = (rest >> start).trailing_ones();
            rest &= rest.wrapping_add(1 << start);
            // SAFETY: the slots follow the chunk, and a live one is within its capacity.
            Some((unsafe { chunk.add(1).byte_add((start * stride) as usize) }.cast(), len as usize))
        })
    }

    pub fn has_borrowed(self) -> bool {
        let (stride, mut states) = (self.chunk().stride as usize, 0);
        for (first, len) in self.runs() {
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
        for (first, len) in self.runs() {
            for index in 0..len {
                // SAFETY: the pool holds the run's slots for `'a`, and their type was just checked.
                results
                    .push(read(&*unsafe { Ref::new(first.cast::<Slot<T>>().add(index), None) }?));
            }
        }
        Some(results)
    }

    /// Writes each live value in turn, with the next of `sources`. One that is borrowed is skipped.
    #[inline]
    pub fn zip_mut<T: 'static, S>(self, mut sources: &[S], write: impl Fn(&mut T, &S)) {
        assert!(self.chunk().ty.id == TypeId::of::<T>(), "a page is read as its own type");
        self.chunk().note(Changes::Values);
        for (first, len) in self.runs() {
            let run;
            (run, sources) = sources.split_at(len);
            for (index, source) in run.iter().enumerate() {
                // SAFETY: the pool holds the run's slots for `'a`, and their type was just checked.
                let value = unsafe { RefMut::new(first.cast::<Slot<T>>().add(index), None) };
                if let Some(mut value) = value {
                    write(&mut value, source);
                }
            }
        }
    }
}
