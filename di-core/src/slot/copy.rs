//! Whole pages at a time, with one check of the type, for snapshots.

use super::guard::{Ref, RefMut};
use super::handle::SlotRef;
use super::page::Page;
use crate::ledger::Changes;

/// Each unbroken run of set bits. Most pages are one run, and a plain loop over it is several times
/// as fast as one over bits.
#[inline(always)]
fn runs(mut mask: u64) -> impl Iterator<Item = std::ops::Range<u32>> {
    std::iter::from_fn(move || {
        let start = (mask != 0).then(|| mask.trailing_zeros())?;
        let len = (mask >> start).trailing_ones();
        mask &= mask.wrapping_add(1 << start);
        Some(start..start + len)
    })
}

impl Page {
    pub fn changes(&self) -> Changes {
        self.chunk().head.changes.get()
    }

    pub fn mark_clean(&self) {
        self.chunk().head.changes.set(Changes::None);
    }

    pub fn has_borrowed(&self) -> bool {
        let mut states = 0;
        for run in runs(self.live()) {
            for index in run {
                // SAFETY: the slot is live, so the page holds it.
                states |= unsafe { SlotRef::new(self.address(index)) }.header().state.get();
            }
        }
        states != 0
    }

    /// Reads each value in turn, unless one is borrowed mutably.
    #[inline]
    pub fn map<T: 'static, S>(&self, read: impl Fn(&T) -> S) -> Option<Vec<S>> {
        let first = self.typed::<T>();
        let mut results = Vec::with_capacity(self.live().count_ones() as usize);
        for run in runs(self.live()) {
            for index in run {
                // SAFETY: the slot is live and a `Slot<T>`, so the page holds it.
                results.push(read(&*unsafe { Ref::new(first.add(index as usize), None) }?));
            }
        }
        Some(results)
    }

    /// Writes each chosen value that is not borrowed. `sources` gives those of the slots from an index on.
    #[inline]
    pub fn zip_mut<'s, T: 'static, S: 's>(
        &self,
        chosen: u64,
        sources: impl Fn(u32) -> &'s [S],
        write: impl Fn(&mut T, &S),
    ) {
        let first = self.typed::<T>();
        self.chunk().head.note(Changes::Values);
        for run in runs(self.live() & chosen) {
            for (offset, source) in sources(run.start)[..run.len()].iter().enumerate() {
                // SAFETY: the slot is live and a `Slot<T>`, so the page holds it.
                let value = unsafe { RefMut::new(first.add(run.start as usize + offset), None) };
                if let Some(mut value) = value {
                    write(&mut value, source);
                }
            }
        }
    }
}
