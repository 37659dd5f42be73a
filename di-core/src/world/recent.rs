//! Remembers the columns of the types that were added last.

use crate::slot::ValueType;
use crate::store::ColumnId;

const PLACES: usize = 256;

/// Keyed by the address of a type's description, which is quicker to compare than its `TypeId`.
/// One type may have several addresses, but two never share one.
pub(super) struct RecentColumns(Box<[(usize, ColumnId); PLACES]>);

impl Default for RecentColumns {
    fn default() -> Self {
        Self(Box::new([(0, 0); PLACES]))
    }
}

#[inline(always)]
fn address_and_place(ty: &'static ValueType) -> (usize, usize) {
    let address = std::ptr::from_ref(ty).addr();
    (address, address / 32 % PLACES)
}

impl RecentColumns {
    #[inline(always)]
    pub fn get(&self, ty: &'static ValueType) -> Option<ColumnId> {
        let (address, place) = address_and_place(ty);
        (self.0[place].0 == address).then_some(self.0[place].1)
    }

    pub fn set(&mut self, ty: &'static ValueType, column: ColumnId) {
        let (address, place) = address_and_place(ty);
        self.0[place] = (address, column);
    }
}
