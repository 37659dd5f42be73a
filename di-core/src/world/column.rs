//! The values of one type that are on objects.

use std::cell::Ref;
use std::collections::HashMap;

use super::roster::Roster;
use super::shortcut::Shortcut;
use crate::error::Site;
use crate::meta::TypeInfo;
use crate::name::Name;
use crate::slot::{Flags, Handle, Loose, Pool, Record, SlotRef};
use crate::tree::{INACTIVE, Switches};

pub(crate) type ColumnId = u16;

/// The value is not updated.
pub(crate) const HALTED: Flags = 1;
/// The value is also left out of `all` and events.
pub(crate) const HIDDEN: Flags = 2;

#[inline]
pub(crate) fn flags_for(effective: Switches) -> Flags {
    match effective {
        0 => 0,
        _ if effective & INACTIVE == 0 => HALTED,
        _ => HALTED | HIDDEN,
    }
}

/// Where an object's value is stored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Member {
    pub column: ColumnId,
    pub is_transient: bool,
    pub is_named: bool,
    pub number: u32,
}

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
    pub fn new(info: &'static TypeInfo) -> Self {
        let pools = [Pool::new(info.ty), Pool::new(info.ty)];
        Self {
            info,
            pools,
            shortcuts: Box::default(),
            names: HashMap::new(),
            roster: Roster::default(),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.pools[0].len() + self.pools[1].len()
    }

    #[inline(always)]
    pub fn slot(&self, member: Member) -> SlotRef<'_> {
        self.pools[usize::from(member.is_transient)].get(member.number)
    }

    #[inline]
    pub fn name_of(&self, slot: SlotRef<'_>) -> Option<&Name> {
        if self.names.is_empty() { None } else { self.names.get(&slot.record().serial) }
    }

    #[cfg(feature = "state")]
    #[inline]
    pub fn name_by_serial(&self, serial: u64) -> Option<&Name> {
        self.names.get(&serial)
    }

    /// Whether the value is one of the globals too, and so takes its turn among them.
    #[inline]
    pub fn is_global(&self, slot: SlotRef<'_>) -> bool {
        self.info.is_manager && self.name_of(slot).is_none()
    }

    /// Every value, in no meaningful order. `id` is this column's.
    pub fn members(&self, id: ColumnId) -> impl Iterator<Item = Member> {
        [false, true].into_iter().flat_map(move |is_transient| {
            let values = self.pools[usize::from(is_transient)].iter();
            values.map(move |(number, slot)| self.member(id, is_transient, number, slot))
        })
    }

    pub fn member(
        &self,
        column: ColumnId,
        is_transient: bool,
        number: u32,
        slot: SlotRef<'_>,
    ) -> Member {
        Member { column, is_transient, is_named: self.name_of(slot).is_some(), number }
    }

    /// The values in attach order, among them removed ones, which are flagged halted and hidden.
    #[inline]
    pub fn in_order(&self) -> Ref<'_, [Handle]> {
        self.roster.in_order(&self.pools)
    }

    /// Returns the value's number.
    #[inline(always)]
    pub fn insert(
        &mut self,
        value: Loose<'_>,
        record: Record,
        flags: Flags,
        is_revived: bool,
    ) -> u32 {
        let (number, slot) =
            self.pools[usize::from(record.owner.is_transient())].insert(value, record, flags);
        self.roster.add(slot, is_revived);
        number
    }

    /// Drops a value.
    #[inline(always)]
    pub fn remove(&mut self, member: Member, site: Option<Site>) {
        if member.is_named {
            self.set_name(self.slot(member).record().serial, None);
        }
        self.roster.note_removal();
        self.pools[usize::from(member.is_transient)].remove(member.number, HALTED | HIDDEN, site);
    }

    #[cold]
    pub(super) fn set_name(&mut self, serial: u64, name: Option<Name>) {
        match name {
            Some(name) => self.names.insert(serial, name),
            None => self.names.remove(&serial),
        };
    }

    #[inline]
    pub fn tidy(&mut self) {
        self.roster.tidy();
    }
}
