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
    /// In the order of their registration, until one is named or is one too many.
    few: [Option<Owned>; FEW],
    /// Has them all from then on.
    many: Option<Box<Many>>,
}

#[derive(Default)]
struct Many {
    values: Vec<Owned>,
    shelf: Shelf<Handle>,
}

impl Many {
    fn add(&mut self, value: Owned, name: Option<&str>) {
        self.shelf.insert(&value.slot().handle(), name);
        self.values.push(value);
    }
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
    /// In the order of their registration.
    pub fn slots(&self) -> impl Iterator<Item = SlotRef<'_>> {
        let many = self.many.iter().flat_map(|many| &many.values);
        self.few.iter().flatten().chain(many).map(Owned::slot)
    }

    /// The value of this very type that has no name. A trait has none.
    #[inline]
    pub fn exact<T: ?Sized + 'static>(&self) -> Option<Dep<T>> {
        if let Some(many) = &self.many {
            return many.shelf.sole();
        }
        let mut few = self.few.iter().map_while(Option::as_ref);
        let value = few.find(|value| value.slot().ty().id() == TypeId::of::<T>())?;
        value.slot().handle().downcast().ok().map(Dep)
    }

    pub fn has(&self, key: TypeId, name: Option<&str>) -> bool {
        match &self.many {
            Some(many) => !many.shelf.get(key, name).is_empty(),
            None => self.slots().any(|slot| answers(slot, key, name)),
        }
    }

    /// What answers for `key`, in the order of registration.
    pub fn get(&self, key: TypeId, name: Option<&str>) -> Found {
        match &self.many {
            Some(many) => many.shelf.get(key, name).into(),
            None => {
                self.slots().filter(|&slot| answers(slot, key, name)).map(SlotRef::handle).collect()
            }
        }
    }

    /// Each name under which something answers for `key`.
    pub fn names(&self, key: TypeId) -> Vec<Option<&str>> {
        match &self.many {
            Some(many) => many.shelf.names(key).collect(),
            None => self.has(key, None).then_some(None).into_iter().collect(),
        }
    }

    /// Gives the value back if there is one of its type and name.
    #[inline(always)]
    pub fn add(&mut self, value: Owned, name: Option<&str>) -> Result<(), Owned> {
        if self.many.is_none() && name.is_none() {
            for place in &mut self.few {
                match place {
                    Some(other) if other.slot().ty().id() == value.slot().ty().id() => {
                        return Err(value);
                    }
                    Some(_) => {}
                    None => {
                        *place = Some(value);
                        return Ok(());
                    }
                }
            }
        }
        self.add_to_many(value, name)
    }

    fn add_to_many(&mut self, value: Owned, name: Option<&str>) -> Result<(), Owned> {
        if self.has(value.slot().ty().id(), name) {
            return Err(value);
        }
        let many = self.many.get_or_insert_default();
        self.few.iter_mut().filter_map(Option::take).for_each(|earlier| many.add(earlier, None));
        many.add(value, name);
        Ok(())
    }

    /// Takes out a value that has no name.
    pub fn remove(&mut self, handle: &Handle) -> Option<Owned> {
        let index = self.slots().position(|slot| slot == handle.slot())?;
        let Some(many) = &mut self.many else {
            self.few[index..].rotate_left(1);
            return self.few[FEW - 1].take();
        };
        many.shelf.remove(handle, None);
        Some(many.values.remove(index))
    }

    /// Drops the values, the last first, since later ones may use earlier ones.
    #[inline]
    pub fn drop_values(&mut self) {
        while let Some(value) = self.many.as_mut().and_then(|many| many.values.pop()) {
            drop(value.removed_at(None));
        }
        for value in self.few.iter_mut().rev().filter_map(Option::take) {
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
