//! A column's values in attach order.
//!
//! Most types are never listed, so a roster is made when it is first read. A removed value keeps
//! its entry until there are enough of them to pay for a sweep.

use std::cell::{Cell, Ref, RefCell};

use crate::slot::{Handle, Pool, SlotRef};

#[derive(Default)]
pub(super) struct Roster {
    is_kept: Cell<bool>,
    entries: RefCell<Vec<Handle>>,
    /// Values that a restore has brought back, which belong somewhere among the entries.
    late: RefCell<Vec<Handle>>,
    removed: usize,
}

fn serial(handle: &Handle) -> u64 {
    handle.slot().record().serial
}

impl Roster {
    /// A value that `is_revived` may be older than some that are listed.
    #[inline(always)]
    pub fn add(&mut self, slot: SlotRef<'_>, is_revived: bool) {
        if !self.is_kept.get() {
            return;
        }
        let entries = self.entries.get_mut();
        if entries.len() == entries.capacity() || is_revived {
            return self.add_slowly(slot, is_revived);
        }
        entries.push(slot.handle());
    }

    #[cold]
    fn add_slowly(&mut self, slot: SlotRef<'_>, is_revived: bool) {
        self.tidy();
        if is_revived { &mut self.late } else { &mut self.entries }.get_mut().push(slot.handle());
    }

    #[inline]
    pub fn note_removal(&mut self) {
        self.removed += usize::from(self.is_kept.get());
    }

    /// Frees the slots of removed values, once they are an eighth of all.
    #[inline]
    pub fn tidy(&mut self) {
        let (entries, late) = (self.entries.get_mut(), self.late.get_mut());
        if self.removed * 8 > entries.len() + late.len() {
            entries.retain(|handle| handle.slot().is_alive());
            late.retain(|handle| handle.slot().is_alive());
            self.removed = 0;
        }
    }

    /// Nothing is added while this is borrowed, so a second reader never has to merge.
    #[inline]
    pub fn in_order(&self, pools: &[Pool]) -> Ref<'_, [Handle]> {
        if !self.is_kept.replace(true) {
            self.late.replace(
                pools.iter().flat_map(Pool::iter).map(|(_, slot)| slot.handle()).collect(),
            );
        }
        if !self.late.borrow().is_empty() {
            self.merge();
        }
        Ref::map(self.entries.borrow(), Vec::as_slice)
    }

    #[cold]
    fn merge(&self) {
        let mut late = self.late.take();
        late.sort_by_key(serial);
        let mut rest = self.entries.take().into_iter();
        let mut merged = Vec::with_capacity(rest.len() + late.len());
        for handle in late {
            let earlier = rest.as_slice().partition_point(|other| serial(other) < serial(&handle));
            merged.extend(rest.by_ref().take(earlier));
            merged.push(handle);
        }
        merged.extend(rest);
        self.entries.replace(merged);
    }
}
