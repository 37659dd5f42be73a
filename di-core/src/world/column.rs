//! The values of one type that are on objects.

use std::collections::HashMap;

use super::World;
use super::roster::Roster;
use super::shortcut::Shortcut;
use crate::error::Site;
use crate::ledger::Presence;
use crate::meta::TypeInfo;
use crate::name::Name;
use crate::store::{ColumnId, Member, PageId, Pool, Store, Stored};
use crate::tree::{INACTIVE, Pos, Switches};

pub(crate) struct Column {
    pub info: &'static TypeInfo,
    /// Saved values, then transient ones, so that a snapshot takes whole pages.
    pub pools: [Pool; 2],
    /// `None` unless each marked field has one.
    pub(super) shortcuts: Option<Box<[Shortcut]>>,
    /// By serial.
    names: HashMap<u64, Name>,
    pub(super) roster: Roster,
}

impl Column {
    pub fn new(column: ColumnId, info: &'static TypeInfo) -> Self {
        let pool = || Pool::new(info, column);
        let (shortcuts, names, roster) = Default::default();
        Self { info, pools: [pool(), pool()], shortcuts, names, roster }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.pools[0].len() + self.pools[1].len()
    }

    #[inline]
    pub fn name_by_serial(&self, serial: u64) -> Option<&Name> {
        if self.names.is_empty() { None } else { self.names.get(&serial) }
    }

    /// The member, marked as named if it has a name.
    pub fn marked(&self, store: &Store, member: Member) -> Member {
        let name = self.name_by_serial(store.record(member).serial);
        if name.is_some() { member.named() } else { member }
    }

    /// Every value, in no meaningful order.
    pub fn members(&self, store: &Store) -> Vec<Member> {
        let mut members = Vec::with_capacity(self.len());
        for pool in &self.pools {
            for member in pool.members(store) {
                members.push(self.marked(store, member));
            }
        }
        members
    }

    /// The page that takes the next value.
    #[inline]
    pub fn page_with_room(&mut self, store: &mut Store, is_transient: bool) -> PageId {
        let page = self.pools[usize::from(is_transient)].page_with_room(store);
        if !store[page].is_filling {
            self.roster.claim_room(store, page);
        }
        page
    }

    #[cold]
    pub(super) fn set_name(&mut self, serial: u64, name: Option<Name>) {
        match name {
            Some(name) => self.names.insert(serial, name),
            None => self.names.remove(&serial),
        };
    }
}

impl World {
    /// Drops values in a row, the last first, but leaves their slots on the page. If a `Drop` panics,
    /// another call carries on.
    #[inline(always)]
    pub fn drop_values(&mut self, first: Member, len: u32, site: Option<Site>) {
        let Stored { page, column, .. } = &mut self.store[first.page()];
        if first.is_named() {
            for index in first.index()..first.index() + len {
                self.columns[usize::from(*column)].set_name(page.record(index).serial, None);
            }
        }
        page.drop_values(first.index(), len, site);
    }

    /// Makes an object's values as present as it is.
    pub(super) fn switch_values(&self, pos: Pos) {
        let effective = self.tree[pos].effective;
        self.tree.members(pos).iter().for_each(|&member| self.switch_value(member, effective));
    }

    /// Makes a value as present as an object with these effective switches is.
    pub(super) fn switch_value(&self, member: Member, effective: Switches) {
        let presence = match effective {
            0 => Presence::Running,
            _ if effective & INACTIVE == 0 => Presence::Halted,
            _ => Presence::Hidden,
        };
        self.store[member.page()].page.presences().set(1 << member.index(), presence);
    }
}
