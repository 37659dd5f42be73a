//! Remembers the pages to which values were added last.

use crate::store::{NO_PAGE, PageId};
use crate::values::Kind;

const PLACES: usize = 256;

pub(super) struct RecentPages([(usize, PageId); PLACES]);

impl Default for RecentPages {
    fn default() -> Self {
        Self([(0, NO_PAGE); PLACES])
    }
}

/// The address is aligned, so its lowest bit is free.
#[inline(always)]
fn key_and_place(kind: Kind, is_transient: bool) -> (usize, usize) {
    (kind.address() | usize::from(is_transient), kind.address() / 16 % PLACES)
}

impl RecentPages {
    #[inline(always)]
    pub fn get(&self, kind: Kind, is_transient: bool) -> Option<PageId> {
        let (key, place) = key_and_place(kind, is_transient);
        (self.0[place].0 == key).then_some(self.0[place].1)
    }

    pub fn set(&mut self, kind: Kind, is_transient: bool, page: PageId) {
        let (key, place) = key_and_place(kind, is_transient);
        self.0[place] = (key, page);
    }
}
