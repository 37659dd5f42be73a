//! The look-ups that engines and hooks share. Each leaves out `asker`, the value whose hook runs.

use std::any::TypeId;
use std::vec;

use super::World;
use crate::dep::Dep;
use crate::error::{Result, Site};
use crate::id::ObjectId;
use crate::ledger::Presence;
use crate::meta::{Wanted, cast_from, view};
use crate::need::Call;
use crate::slot::{Handle, SlotRef};
use crate::tree::INACTIVE;

impl World {
    #[inline]
    pub fn get<T: ?Sized + 'static>(
        &self,
        id: ObjectId,
        name: Option<&str>,
        asker: Option<SlotRef<'_>>,
        site: Site,
    ) -> Result<Dep<T>> {
        let pos = self.position(id, Call { verb: &"asked", site })?;
        match self.found_on(pos, TypeId::of::<T>(), name).find(|&slot| Some(slot) != asker) {
            Some(slot) => Ok(view(slot.handle())),
            None => Err(self.missing_on(pos, Wanted::of::<T>(), name, site)),
        }
    }

    pub fn get_all<T: ?Sized + 'static>(
        &self,
        id: ObjectId,
        asker: Option<SlotRef<'_>>,
    ) -> vec::IntoIter<Dep<T>> {
        let found = self
            .tree
            .position(id)
            .into_iter()
            .flat_map(|pos| self.found_on(pos, TypeId::of::<T>(), None));
        let deps: Vec<Dep<T>> =
            found.filter(|&slot| Some(slot) != asker).map(|slot| view(slot.handle())).collect();
        deps.into_iter()
    }

    pub fn all<T: ?Sized + 'static>(
        &self,
        asker: Option<SlotRef<'_>>,
        site: Site,
    ) -> vec::IntoIter<Dep<T>> {
        let mut found = Vec::new();
        self.gather(asker, site, &mut found, Vec::reserve);
        found.into_iter()
    }

    /// Adds what [`all`](Self::all) gives to any list, which `reserve` makes room in.
    #[inline]
    pub fn gather<T: ?Sized + 'static, L: Extend<Dep<T>>>(
        &self,
        asker: Option<SlotRef<'_>>,
        site: Site,
        found: &mut L,
        reserve: impl Fn(&mut L, usize),
    ) {
        let key = TypeId::of::<T>();
        let is_shown =
            |handle: &Handle| handle.slot().is(Presence::Halted) && Some(handle.slot()) != asker;
        found.extend(self.globals.all(key, site).filter(is_shown).map(view));
        for &column in self.key(key).map_or(&[][..], |key| &key.providers) {
            let column = self.column(column);
            reserve(found, column.len());
            let mut cast = None;
            for &batch in &*column.in_order(&self.store) {
                let (page, slots) = column.present(&self.store, batch, Presence::Halted);
                let slots = slots & !asker.map_or(0, |asker| page.bit_of(asker));
                if let Some(handles) = page.handles(slots) {
                    found.extend(handles.map(Dep));
                } else {
                    let cast = *cast.get_or_insert_with(|| cast_from(column.info.ty.id()));
                    found.extend(page.slots(slots).map(|slot| cast(slot.handle())));
                }
            }
        }
    }

    pub fn children(&self, id: ObjectId) -> vec::IntoIter<ObjectId> {
        let ids = |pos| self.tree.children(pos).map(|child| self.tree[child].id).collect();
        self.tree.position(id).map_or_else(Vec::new, ids).into_iter()
    }

    #[inline]
    pub fn exists(&self, id: ObjectId) -> bool {
        self.tree.position(id).is_some()
    }

    pub fn is_active(&self, id: ObjectId) -> bool {
        self.tree.position(id).is_some_and(|pos| self.tree[pos].effective & INACTIVE == 0)
    }

    pub fn is_paused(&self, id: ObjectId) -> bool {
        self.tree
            .position(id)
            .is_some_and(|pos| self.tree[pos].effective & crate::tree::PAUSED != 0)
    }

    pub fn parent(&self, id: ObjectId) -> Option<ObjectId> {
        Some(self.tree[self.tree.parent(self.tree.position(id)?)?].id)
    }

    pub fn name(&self, id: ObjectId) -> Option<&str> {
        Some(self.tree.name(self.tree.position(id)?).as_str())
    }

    pub fn find(&self, path: &str) -> Option<ObjectId> {
        Some(self.tree[self.tree.find(path)?].id)
    }
}
