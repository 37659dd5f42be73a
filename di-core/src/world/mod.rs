//! The objects, their values and the globals, and how they change as a whole. No hook runs here.
//!
//! A change is *staged* as edits that can be undone, then *planned*: every affected field is looked
//! up in the staged world. If all are met it is *committed*, and otherwise *abandoned*.

mod affected;
mod arriving;
mod change;
mod column;
mod explain;
mod followers;
mod in_order;
mod leaving;
mod lookup;
mod plan;
mod recent;
mod request;
mod resolve;
mod roster;
mod run;
mod shortcut;
mod spawn;
mod stage;
mod waking;

use std::any::TypeId;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

pub(crate) use self::change::Change;
#[cfg(feature = "state")]
pub(crate) use self::change::{Edit, Touch};
pub(crate) use self::column::Column;
pub(crate) use self::plan::borrowed;
pub(crate) use self::request::Request;
pub(crate) use self::waking::Hooked;
use crate::error::Result;
use crate::globals::Globals;
use crate::meta::{Scope, TypeInfo, Wiring};
use crate::slot::{OwnsPages, SlotRef, ValueType};
use crate::store::{ColumnId, Member, Store};
use crate::tree::{Pos, Tree};
use crate::type_map::TypeMap;

pub(crate) struct World {
    pub tree: Tree,
    pub store: Store,
    pub columns: Vec<Column>,
    /// The columns in update order.
    pub schedule: Vec<ColumnId>,
    pub globals: Rc<Globals>,
    own_columns: TypeMap<(TypeId, ColumnId)>,
    recent_pages: Box<recent::RecentPages>,
    keys: TypeMap<(TypeId, Key)>,
    /// The columns with a field that looks at other objects, which a move may change.
    upward_users: Vec<ColumnId>,
    next_serial: u64,
    /// The ends of long climbs: for a node and a need, the nearest node that meets it.
    climbs: RefCell<HashMap<Climb, Pos>>,
}

// Its store holds each page by value, and nothing else holds one.
impl OwnsPages for World {}

/// Where a search starts, and the type and name that it is for.
type Climb = (Pos, TypeId, Option<&'static str>);

/// Who answers for a type or trait, and who asks for it.
#[derive(Default)]
struct Key {
    /// In update order.
    providers: Vec<ColumnId>,
    object_users: Vec<ColumnId>,
    global_users: Vec<ColumnId>,
    is_sought_upwards: bool,
}

impl World {
    pub fn new(globals: Rc<Globals>) -> Self {
        let (columns, schedule, own_columns, recent_pages, keys, upward_users, climbs) =
            Default::default();
        Self {
            tree: Tree::new(),
            store: Store::default(),
            columns,
            schedule,
            globals,
            own_columns,
            recent_pages,
            keys,
            upward_users,
            next_serial: 1,
            climbs,
        }
    }

    #[inline(always)]
    pub fn column(&self, id: ColumnId) -> &Column {
        &self.columns[usize::from(id)]
    }

    #[inline(always)]
    pub fn column_of(&self, member: Member) -> &Column {
        self.column(self.store.column(member))
    }

    #[inline(always)]
    pub fn info(&self, member: Member) -> &'static TypeInfo {
        self.store[member.page()].info
    }

    #[inline(always)]
    pub fn slot(&self, member: Member) -> SlotRef<'_> {
        self.store.slot(member)
    }

    #[inline]
    fn key(&self, key: TypeId) -> Option<&Key> {
        self.keys.get(key).map(|(_, key)| key)
    }

    #[inline(always)]
    fn own_column(&self, ty: TypeId) -> Option<ColumnId> {
        self.own_columns.get(ty).map(|&(_, column)| column)
    }

    #[inline]
    fn column_for(
        &mut self,
        ty: &'static ValueType,
        wiring: Option<&'static Wiring>,
    ) -> Result<ColumnId> {
        match self.own_column(ty.id()) {
            Some(column) => Ok(column),
            None => Ok(self.add_column(TypeInfo::of(ty, wiring)?)),
        }
    }

    #[cold]
    fn add_column(&mut self, info: &'static TypeInfo) -> ColumnId {
        fn entry(keys: &mut TypeMap<(TypeId, Key)>, key: TypeId) -> &mut Key {
            &mut keys.get_or_insert_with(key, || (key, Key::default())).1
        }
        let id =
            ColumnId::try_from(self.columns.len()).expect("an engine holds at most 65,536 types");
        self.columns.push(Column::new(id, info));
        let insert_in_order = |list: &mut Vec<ColumnId>| {
            let place = list.partition_point(|&other| {
                let other = self.columns[usize::from(other)].info;
                other.order.cmp(&info.order).then_with(|| other.cmp_by_name(info)).is_le()
            });
            list.insert(place, id);
        };
        let push_once = |list: &mut Vec<ColumnId>, applies: bool| {
            if applies && list.last() != Some(&id) {
                list.push(id);
            }
        };
        insert_in_order(&mut self.schedule);
        self.own_columns.get_or_insert_with(info.ty.id(), || (info.ty.id(), id));
        info.keys().for_each(|key| insert_in_order(&mut entry(&mut self.keys, key).providers));
        for field in &info.fields {
            let key = entry(&mut self.keys, field.key);
            let looks_upwards = !matches!(field.scope, Scope::Own | Scope::Global);
            key.is_sought_upwards |= looks_upwards;
            push_once(&mut key.object_users, field.scope != Scope::Global);
            push_once(&mut key.global_users, field.scope.reaches_globals());
            push_once(&mut self.upward_users, looks_upwards);
        }
        let users = entry(&mut self.keys, info.ty.id()).object_users.clone();
        users.into_iter().chain([id]).for_each(|user| self.find_shortcuts(user));
        id
    }
}
