//! Remembers the pages to which values were added last.

use crate::slot::ValueType;
use crate::store::{NO_PAGE, PageId};

const PLACES: usize = 256;

/// Keyed by the address of a type's description, which is quicker to compare than its `TypeId`.
/// One type may have several addresses, but two never share one.
pub(super) struct RecentPages(Box<[(usize, PageId); PLACES]>);

impl Default for RecentPages {
    fn default() -> Self {
        Self(Box::new([(0, NO_PAGE); PLACES]))
    }
}

#[inline(always)]
fn key_and_place(ty: &'static ValueType, is_transient: bool) -> (usize, usize) {
    let address = std::ptr::from_ref(ty).addr();
    (address + usize::from(is_transient), address / 32 % PLACES)
}

impl RecentPages {
    #[inline(always)]
    pub fn get(&self, ty: &'static ValueType, is_transient: bool) -> Option<PageId> {
        let (key, place) = key_and_place(ty, is_transient);
        (self.0[place].0 == key).then_some(self.0[place].1)
    }

    pub fn set(&mut self, ty: &'static ValueType, is_transient: bool, page: PageId) {
        let (key, place) = key_and_place(ty, is_transient);
        self.0[place] = (key, page);
    }
}
