//! Stores the objects and values that a change adds.

use super::World;
use super::change::{Change, Edit, Placed, Touch, Unwired};
use crate::blueprint::Blueprint;
use crate::error::Result;
use crate::globals::{Global, Origin, Value};
use crate::id::ObjectId;
use crate::need::Call;
use crate::record::Record;
use crate::store::{Member, PageId};
use crate::tree::Pos;
use crate::values::{Arrival, Kind, Names, Values};

impl World {
    /// Adds the node of a new object, which the caller links to `parent`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add_node(
        &mut self,
        change: &mut Change,
        parent: Pos,
        object: &mut Blueprint,
        reserved: Option<ObjectId>,
    ) -> (ObjectId, Pos) {
        let parent = &self.tree[parent];
        let is_transient = object.is_transient | parent.id.is_transient();
        let id = reserved.unwrap_or_else(|| self.tree.reserve_id(is_transient));
        let effective = object.switches | parent.effective;
        let pos = self.tree.insert(id, &mut object.name, object.switches, effective);
        change.born.push(pos);
        (id, pos)
    }

    /// Gives a new object its values. That needs no edit, as undoing removes the whole node.
    #[inline(never)]
    pub fn add_members(
        &mut self,
        change: &mut Change,
        pos: Pos,
        values: &mut Values,
        call: Call,
    ) -> Result<()> {
        let (owner, effective) = (self.tree[pos].id, self.tree[pos].effective);
        while let Some(arrival) = values.take() {
            let record = Record { owner, serial: self.next_serial };
            let (member, is_manager) = self.store(change, pos, arrival, record)?;
            self.tree.members_mut(pos).push(member);
            if is_manager {
                self.stage_manager(change, pos, member, call)?;
            }
        }
        if effective != 0 {
            self.switch_values(pos);
        }
        Ok(())
    }

    /// Adds a value to a new object, or else to one that stays, at the place that its serial gives
    /// it. Only a revived value has its serial already.
    pub fn stage_value(
        &mut self,
        change: &mut Change,
        (pos, is_new): (Pos, bool),
        arrival: Arrival<'_>,
        serial: Option<u64>,
        call: Call,
    ) -> Result<()> {
        let record =
            Record { owner: self.tree[pos].id, serial: serial.unwrap_or(self.next_serial) };
        let (member, is_manager) = self.store(change, pos, arrival, record)?;
        let column = self.store.column(member);
        if serial.is_some() {
            self.columns[usize::from(column)].roster.note_revived();
        }
        self.switch_value(member, self.tree[pos].effective);
        if is_new {
            self.tree.members_mut(pos).push(member);
        } else {
            let is_older = |&other: &Member| self.store.record(other).serial < record.serial;
            let index = self.tree.members(pos).partition_point(is_older);
            change.attached.push(Placed { pos, member });
            self.edit(change, Edit::Member(pos, index, Some(member)));
            change.touched.push((pos, Touch::Member(column)));
        }
        if is_manager { self.stage_manager(change, pos, member, call) } else { Ok(()) }
    }

    /// Stores a running value, and says whether it is a manager. The caller lists it on its object.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store(
        &mut self,
        change: &mut Change,
        pos: Pos,
        Arrival { value, kind, names }: Arrival<'_>,
        record: Record,
    ) -> Result<(Member, bool)> {
        let page = self.page_for(kind, record.owner.is_transient())?;
        let stored = &mut self.store[page];
        let (info, mut member) =
            (stored.info, Member::new(page, stored.page.insert(value, record)));
        self.next_serial += 1;
        if kind.is_named() {
            member = self.give_name(member, kind, names);
        }
        change.note_arrival(info, Unwired { placed: Placed { pos, member }, run: None });
        Ok((member, info.is_manager && !kind.is_named()))
    }

    #[cold]
    fn give_name(&mut self, member: Member, kind: Kind, names: Names<'_>) -> Member {
        let column = &mut self.columns[usize::from(self.store.column(member))];
        column.set_name(self.store.record(member).serial, names.of(kind));
        member.named()
    }

    /// A page that has room for a value of this kind.
    #[inline(always)]
    pub(super) fn page_for(&mut self, kind: Kind, is_transient: bool) -> Result<PageId> {
        match self.recent_pages.get(kind, is_transient) {
            Some(page) if self.store[page].is_filling && self.store[page].page.room_left() != 0 => {
                Ok(page)
            }
            _ => self.find_page(kind, is_transient),
        }
    }

    #[cold]
    fn find_page(&mut self, kind: Kind, is_transient: bool) -> Result<PageId> {
        let id = self.column_for(kind.ty(), kind.wiring())?;
        let page = self.columns[usize::from(id)].page_with_room(&mut self.store, is_transient);
        self.recent_pages.set(kind, is_transient, page);
        Ok(page)
    }

    #[cold]
    fn stage_manager(
        &mut self,
        change: &mut Change,
        pos: Pos,
        member: Member,
        call: Call,
    ) -> Result<()> {
        let (origin, value) =
            (Origin::Object(self.tree[pos].id), Value::OnObject(self.slot(member).handle()));
        self.stage_global(change, Global::new(self.info(member), None, origin, value), call)
    }
}
