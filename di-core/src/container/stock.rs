//! The values that one container owns.

use std::any::TypeId;

use smallvec::SmallVec;

use crate::dep::Dep;
use crate::meta::provisions;
use crate::shelf::{Shelf, Stocked};
use crate::slot::{Handle, Owned, SlotRef};

/// A child container mostly has this many values at most, and a search among them needs no table.
const FEW: usize = 4;

pub(super) type Found = SmallVec<[Handle; 2]>;

#[derive(Default)]
pub(super) struct Stock {
    /// In the order of their registration.
    values: SmallVec<[Owned; FEW]>,
    /// Lists them all, from the first that is named or is one too many.
    shelf: Option<Box<Shelf<Handle>>>,
}

impl Stocked for Handle {
    fn type_id(&self) -> TypeId {
        self.slot().ty().id()
    }

    fn ready(&self) -> Option<Handle> {
        Some(self.clone())
    }

    fn is(&self, other: &Self) -> bool {
        self.slot() == other.slot()
    }

    fn precedes(&self, _: &Self) -> bool {
        true
    }
}

impl Stock {
    #[inline]
    pub fn slots(&self) -> impl Iterator<Item = SlotRef<'_>> {
        self.values.iter().map(Owned::slot)
    }

    /// The quick answer to most look-ups. `None` only means that [`get`](Self::get) must be asked.
    #[inline]
    pub fn sole<T: ?Sized + 'static>(&self) -> Option<Dep<T>> {
        match &self.shelf {
            Some(shelf) => shelf.sole(),
            None => self.slots().find_map(|slot| slot.handle().downcast().ok()).map(Dep),
        }
    }

    #[inline]
    pub fn has(&self, key: TypeId, name: Option<&str>) -> bool {
        match &self.shelf {
            Some(shelf) => !shelf.get(key, name).is_empty(),
            None => self.slots().any(|slot| answers(slot, key, name)),
        }
    }

    /// What answers for `key`, in the order of registration.
    pub fn get(&self, key: TypeId, name: Option<&str>) -> Found {
        match &self.shelf {
            Some(shelf) => shelf.get(key, name).into(),
            None => {
                self.slots().filter(|&slot| answers(slot, key, name)).map(SlotRef::handle).collect()
            }
        }
    }

    /// Each name under which something answers for `key`.
    pub fn names(&self, key: TypeId) -> Vec<Option<&str>> {
        match &self.shelf {
            Some(shelf) => shelf.names(key).collect(),
            None => self.has(key, None).then_some(None).into_iter().collect(),
        }
    }

    #[inline]
    pub fn add(&mut self, value: Owned, name: Option<&str>) {
        if self.shelf.is_some() || name.is_some() || self.values.len() == FEW {
            self.shelve(value.slot(), name);
        }
        self.values.push(value);
    }

    fn shelve(&mut self, slot: SlotRef<'_>, name: Option<&str>) {
        let shelf = self.shelf.get_or_insert_with(|| {
            let mut shelf = Box::<Shelf<Handle>>::default();
            self.values.iter().for_each(|value| shelf.insert(&value.slot().handle(), None));
            shelf
        });
        shelf.insert(&slot.handle(), name);
    }

    /// Takes out a value that has no name.
    pub fn remove(&mut self, handle: &Handle) -> Option<Owned> {
        if let Some(shelf) = &mut self.shelf {
            shelf.remove(handle, None);
        }
        let index = self.slots().position(|slot| slot == handle.slot())?;
        Some(self.values.remove(index))
    }

    /// Drops the values, the last first, since later ones may use earlier ones.
    #[inline]
    pub fn drop_values(&mut self) {
        while let Some(value) = self.values.pop() {
            drop(value.removed_at(None));
        }
    }
}

/// For a value that has no name.
#[inline]
fn answers(slot: SlotRef<'_>, key: TypeId, name: Option<&str>) -> bool {
    let own = slot.ty().id();
    name.is_none() && (own == key || provisions(own).iter().any(|provision| provision.key == key))
}
