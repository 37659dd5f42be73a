//! Whole pages at a time, with one check of the type, for snapshots.

use std::any::TypeId;
use std::ptr::NonNull;

use super::guard::Ref;
use super::header::{READER, Slot, States};
use super::page::Page;
use crate::hint::rare;
use crate::ledger::{Changes, PAGE, in_a_row};

/// Each row of set bits. Most pages are one row, and a plain loop over it is several times
/// as fast as one over bits.
#[inline(always)]
fn rows(mut mask: u64) -> impl Iterator<Item = std::ops::Range<u32>> {
    std::iter::from_fn(move || {
        let start = (mask != 0).then(|| mask.trailing_zeros())?;
        let len = in_a_row(mask, start);
        mask &= mask.wrapping_add(1 << start);
        Some(start..start + len)
    })
}

impl Page {
    /// The first slot, as what it is.
    ///
    /// # Panics
    /// If the page's type is not `T`.
    #[inline(always)]
    fn typed<T: 'static>(&self) -> NonNull<Slot<T>> {
        assert!(self.chunk().head.ty.id == TypeId::of::<T>(), "a page is read as its own type");
        self.first().cast()
    }

    pub fn changes(&self) -> Changes {
        self.chunk().head.changes.get()
    }

    /// Whether any of its values is borrowed. It goes backwards, so that a walk from the last page to
    /// the first is one stream.
    #[inline]
    pub fn has_any_borrowed(&self) -> bool {
        if self.live() != u64::MAX {
            return self.has_borrowed(u64::MAX);
        }
        // SAFETY: each slot is live, so the page holds it.
        let header = |index| unsafe { self.address(index).as_ref() };
        // With a constant count the loop is unrolled.
        (0..PAGE).map(header).rfold(States::NONE, States::with).has_borrow()
    }

    pub fn mark_clean(&self) {
        self.chunk().head.changes.set(Changes::None);
    }

    /// Reads each value in turn, unless one is borrowed mutably.
    #[inline]
    pub fn map<T: 'static, S>(&self, read: impl Fn(&T) -> S) -> Option<Vec<S>> {
        let (first, live) = (self.typed::<T>(), self.live());
        let mut results = Vec::<S>::with_capacity(live.count_ones() as usize);
        let (places, mut len) = (results.as_mut_ptr(), 0);
        for row in rows(live) {
            for index in row.start as usize..row.end as usize {
                // SAFETY: the slot is live and a `Slot<T>`, so the page holds it. The list has room
                // for each such slot, and its length covers what has been written.
                unsafe {
                    let result = read(&*Ref::new(first.add(index), None)?);
                    places.add(len).write(result);
                    len += 1;
                    results.set_len(len);
                }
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
        for row in rows(self.live() & chosen) {
            // SAFETY: the slots of a row are live and each a `Slot<T>`, so the page holds them.
            unsafe {
                write_row(first.add(row.start as usize), &sources(row.start)[..row.len()], &write)
            }
        }
    }
}

/// A function of its own, so that LLVM knows that the sources are not the slots. Where `write` only
/// copies, it then leaves out the borrow.
///
/// # Safety
/// From `first` on, a borrowed page has a live slot of the type `T` for each source.
#[inline(never)]
unsafe fn write_row<T, S>(first: NonNull<Slot<T>>, sources: &[S], write: impl Fn(&mut T, &S)) {
    for (offset, source) in sources.iter().enumerate() {
        // SAFETY: the slot is held.
        let header = unsafe { &(*first.add(offset).as_ptr()).header };
        if !header.is_below(READER) {
            rare();
            continue;
        }
        let _writing = header.write_briefly();
        header.remember(None);
        // SAFETY: the value is a `T`, and the state keeps out other borrows.
        write(unsafe { &mut *(*first.add(offset).as_ptr()).value.get() }, source);
    }
}
