//! Visits a column's values in attach order, a page's worth at a time.

use std::cell::Ref;

use super::column::Column;
use crate::ledger::{Presence, bits};
use crate::slot::{Chosen, Page};
use crate::store::{Members, Store};

impl Column {
    /// The values with at least this presence. It leaves out managers, which take their turn among
    /// the globals.
    #[inline]
    pub fn in_order<'a>(&'a self, store: &'a Store, presence: Presence) -> InOrder<'a> {
        let batches = self.roster.in_order(store, &self.pools);
        InOrder {
            store,
            batches,
            next: 0,
            presence,
            managers: self.info.is_manager.then_some(self),
        }
    }

    #[cold]
    fn named_among(&self, page: &Page, slots: u64) -> u64 {
        let is_named = |&index: &u32| self.name_by_serial(page.record(index).serial).is_some();
        bits(slots).filter(is_named).map(|index| 1 << index).sum()
    }
}

pub(crate) struct InOrder<'a> {
    store: &'a Store,
    batches: Ref<'a, [Members]>,
    next: usize,
    presence: Presence,
    /// The column, if its unnamed values are managers.
    managers: Option<&'a Column>,
}

impl<'a> InOrder<'a> {
    /// Some values that come a little later, unless the end is near.
    #[inline]
    pub fn upcoming(&self) -> Option<Chosen<'a>> {
        let &Members { page, slots } = self.batches.get(self.next + 1)?;
        Some(Chosen { page: &self.store[page].page, slots })
    }
}

impl<'a> Iterator for InOrder<'a> {
    type Item = Chosen<'a>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Chosen<'a>> {
        loop {
            let batch = self.batches.get(self.next)?;
            self.next += 1;
            let page = &self.store[batch.page].page;
            let mut slots = batch.slots & page.live() & page.presences().at_least(self.presence);
            if let Some(column) = self.managers {
                slots = column.named_among(page, slots);
            }
            if slots != 0 {
                return Some(Chosen { page, slots });
            }
        }
    }
}
