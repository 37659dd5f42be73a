//! The values of one type that are on objects.

use std::collections::HashMap;

use super::World;
use super::roster::Roster;
use super::shortcut::Shortcut;
use crate::error::Site;
use crate::ledger::{Presence, Record, bits};
use crate::meta::TypeInfo;
use crate::name::Name;
use crate::slot::{Loose, Page};
use crate::store::{ColumnId, Home, Member, Pool, Store};
use crate::tree::{INACTIVE, Pos, Switches};

pub(crate) struct Column {
    pub info: &'static TypeInfo,
    /// Saved values, then transient ones, so that a snapshot takes whole pages.
    pub pools: [Pool; 2],
    /// One for each marked field.
    pub(super) shortcuts: Box<[Shortcut]>,
    /// By serial.
    names: HashMap<u64, Name>,
    roster: Roster,
}

impl Column {
    pub fn new(column: ColumnId, info: &'static TypeInfo) -> Self {
        let pool = |is_transient| Pool::new(info.ty, Home { column, is_transient });
        let (shortcuts, names, roster) = Default::default();
        Self { info, pools: [pool(false), pool(true)], shortcuts, names, roster }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.pools[0].len + self.pools[1].len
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
    pub fn members(&self, store: &Store) -> impl Iterator<Item = Member> {
        let members = self.pools.iter().flat_map(|pool| pool.members(store));
        members.map(|member| self.marked(store, member))
    }

    /// The values with at least this presence, in attach order, as pages with a bit for each. It
    /// leaves out managers, which take their turn among the globals.
    #[inline]
    pub fn in_order<'a>(
        &'a self,
        store: &'a Store,
        presence: Presence,
    ) -> impl Iterator<Item = (&'a Page, u64)> {
        let batches = self.roster.in_order(store, &self.pools);
        (0..batches.len()).filter_map(move |at| {
            let page = &store[batches[at].page].page;
            let mut slots = batches[at].slots & page.presences().at_least(presence);
            if self.info.is_manager {
                slots = self.named_among(page, slots);
            }
            (slots != 0).then_some((page, slots))
        })
    }

    #[cold]
    fn named_among(&self, page: &Page, slots: u64) -> u64 {
        let is_named = |&index: &u32| self.name_by_serial(page.record(index).serial).is_some();
        bits(slots).filter(is_named).map(|index| 1 << index).sum()
    }

    /// The value is running, whatever its object's switches.
    #[inline(always)]
    pub fn insert(
        &mut self,
        store: &mut Store,
        value: Loose<'_>,
        record: Record,
        is_revived: bool,
    ) -> Member {
        let pool = &mut self.pools[usize::from(record.owner.is_transient())];
        let member = pool.insert(store, value, record);
        self.roster.add(store, member, is_revived);
        member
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
    /// Drops a value.
    #[inline(always)]
    pub fn drop_value(&mut self, member: Member, site: Option<Site>) {
        let stored = &mut self.store[member.page()];
        let column = &mut self.columns[usize::from(stored.home.column)];
        column.pools[usize::from(stored.home.is_transient)].len -= 1;
        if member.is_named() {
            column.set_name(stored.page.record(member.index()).serial, None);
        }
        stored.page.remove(member.index(), site);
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
