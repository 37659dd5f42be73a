//! Visits a column's values in attach order, a page's worth at a time.

use std::cell::Ref;

use super::column::Column;
use crate::ledger::{Presence, bits};
use crate::slot::Page;
use crate::store::{Members, Store};

impl Column {
    /// Its values, in attach order. Some of the slots may be empty.
    #[inline]
    pub fn in_order<'a>(&'a self, store: &Store) -> Ref<'a, [Members]> {
        self.roster.in_order(store, &self.pools)
    }

    /// The page of a batch, and those of its values that have at least this presence. It leaves out
    /// managers, which take their turn among the globals.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn present<'a>(
        &self,
        store: &'a Store,
        batch: Members,
        presence: Presence,
    ) -> (&'a Page, u64) {
        let page = &store[batch.page].page;
        let slots = batch.slots & page.live() & page.presences().at_least(presence);
        (page, if self.info.is_manager { self.named_among(page, slots) } else { slots })
    }

    #[cold]
    fn named_among(&self, page: &Page, slots: u64) -> u64 {
        let is_named = |&index: &u32| self.name_by_serial(page.record(index).serial).is_some();
        bits(slots).filter(is_named).map(|index| 1 << index).sum()
    }
}
