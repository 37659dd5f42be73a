//! An engine's managers and other globals.
//!
//! They sit behind an `Rc` and cells, because `T::instance()` reaches them during an engine's call,
//! and a lazy manager is built through a shared reference. No cell is borrowed while users' code runs.

mod build;
mod current;
mod explain;
mod global;
mod lookup;
mod order;
mod trace;

use std::any::TypeId;
use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::Rc;

pub(crate) use self::current::{Listed, Running, instance};
pub(crate) use self::global::{Global, Origin, Value};
pub(crate) use self::trace::{Event, is_traced, trace};
use crate::meta::FieldInfo;
use crate::need::Providers;
use crate::shelf::{Shelf, Stocked};
use crate::slot::{Cache, SlotRef};

#[derive(Default)]
pub(crate) struct Globals {
    shelf: RefCell<Shelf<Rc<Global>>>,
    /// Some of the shelf's sole values.
    fetched: Cache,
    members: RefCell<Vec<Rc<Global>>>,
    /// The update order, until the members change.
    order: RefCell<Option<Rc<[Rc<Global>]>>>,
    /// Counts the changes of members.
    version: Cell<u64>,
    /// What the builds in progress have begun, for a failure to undo.
    journal: RefCell<Vec<Rc<Global>>>,
}

impl Globals {
    pub fn insert(&self, global: &Rc<Global>) {
        self.shelf_to_edit(global).insert(global, global.name());
        self.members.borrow_mut().push(global.clone());
        self.changed();
        // A removal that is undone keeps its place.
        if global.joined.get() == 0 {
            global.joined.set(self.version.get());
        }
    }

    pub fn remove(&self, global: &Rc<Global>) {
        self.retire(global);
        self.members.borrow_mut().retain(|other| !other.is(global));
        self.changed();
    }

    /// Keeps look-ups from finding a global. Only an engine's teardown does no more than this.
    pub fn retire(&self, global: &Rc<Global>) {
        self.shelf_to_edit(global).remove(global, global.name());
    }

    fn shelf_to_edit(&self, global: &Rc<Global>) -> RefMut<'_, Shelf<Rc<Global>>> {
        self.fetched.forget(Stocked::type_id(global));
        self.shelf.borrow_mut()
    }

    fn changed(&self) {
        self.order.take();
        self.version.update(|version| version + 1);
    }

    #[cfg(feature = "state")]
    pub fn version(&self) -> u64 {
        self.version.get()
    }

    /// In no meaningful order.
    pub fn members(&self) -> Vec<Rc<Global>> {
        self.members.borrow().clone()
    }

    /// Those that answer for `key`, by type name.
    pub fn answering(&self, key: TypeId, name: Option<&str>) -> Vec<Rc<Global>> {
        self.shelf.borrow().get(key, name).to_vec()
    }

    /// No user's code may run while this is borrowed.
    #[inline(always)]
    pub fn shelf(&self) -> Ref<'_, Shelf<Rc<Global>>> {
        self.shelf.borrow()
    }

    pub fn first(&self, key: TypeId, name: Option<&str>) -> Option<Rc<Global>> {
        self.shelf.borrow().get(key, name).first().cloned()
    }

    /// Those that a field of `user` would find.
    pub fn candidates(&self, user: &Rc<Global>, field: &FieldInfo) -> Vec<Rc<Global>> {
        let mut found = self.answering(field.key, field.name);
        found.retain(|other| !other.is(user));
        found
    }

    /// Pushes the providers of a field whose search began at `start`, except `user` and those that
    /// it has. One that is not built yet is pushed as `None`, and listed in `unbuilt`.
    #[inline]
    pub fn look(
        &self,
        field: &FieldInfo,
        user: Option<SlotRef<'_>>,
        providers: &mut Providers,
        start: usize,
        unbuilt: &mut Vec<Rc<Global>>,
    ) {
        for global in self.shelf.borrow().get(field.key, field.name) {
            let Some(handle) = global.handle() else {
                unbuilt.push(global.clone());
                providers.push(None);
                continue;
            };
            // A manager on an ancestor has been found there already.
            let is_repeat = global.object().is_some()
                && providers[start..].iter().flatten().any(|other| other.is(&handle));
            if Some(handle.slot()) != user && !is_repeat {
                providers.push(Some(handle));
            }
        }
    }
}
