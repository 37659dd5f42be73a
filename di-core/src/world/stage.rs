//! The steps of which changes are made.

use std::rc::Rc;

use super::World;
use super::change::{Change, Edit, Placed, Touch};
use crate::error::Result;
use crate::globals::{Global, Origin, Value};
use crate::ledger::Record;
use crate::meta::TypeInfo;
use crate::need::Call;
use crate::store::Member;
use crate::tree::{Place, Pos, Switches};
use crate::values::Arrival;

impl World {
    pub fn stage_switches(&mut self, change: &mut Change, pos: Pos, own: Switches) {
        if self.tree[pos].own != own {
            self.edit(change, Edit::Switches(pos, own));
            change.switched.push(pos);
        }
    }

    pub fn stage_removal(&mut self, change: &mut Change, top: Pos) {
        let mut next = Some(top);
        while let Some(pos) = next {
            self.stage_death(change, pos);
            next = self.tree.step(top, pos, true);
        }
        self.stage_place(change, top, Place::DETACHED);
    }

    /// Removes one object with its values. The caller unlinks it.
    #[inline(always)]
    pub fn stage_death(&mut self, change: &mut Change, pos: Pos) {
        change.dead.push(pos);
        for &member in self.tree.members(pos) {
            self.stage_leaving(change, member);
        }
    }

    #[inline(always)]
    fn stage_leaving(&self, change: &mut Change, member: Member) {
        let info = self.info(member);
        change.leaving_hooks |= info.hook_bits();
        change.has_borrowed_leaver |= self.slot(member).is_borrowed();
        if info.is_manager && !member.is_named() {
            self.stage_manager_leaving(change, info);
        }
    }

    #[cold]
    fn stage_manager_leaving(&self, change: &mut Change, info: &TypeInfo) {
        if let Some(global) = self.globals.first(info.ty.id(), None) {
            self.stage_global_leaving(change, global);
        }
    }

    pub fn stage_detach(&mut self, change: &mut Change, pos: Pos, index: usize) {
        let member = self.tree.members(pos)[index];
        self.stage_leaving(change, member);
        change.detached.push(Placed { pos, member });
        self.edit(change, Edit::Member(pos, index, None));
        change.touched.push((pos, Touch::Member(self.store.column(member))));
    }

    pub fn stage_global_leaving(&self, change: &mut Change, global: Rc<Global>) {
        change.leaving_hooks |= global.info.hook_bits();
        change.left.push(global.clone());
        change.has_borrowed_leaver |=
            global.handle().is_some_and(|handle| handle.slot().is_borrowed());
        self.globals.remove(&global);
    }

    pub fn stage_global(&self, change: &mut Change, global: Rc<Global>, call: Call) -> Result<()> {
        change.arriving_hooks |= global.info.hook_bits();
        change.joined.push(global.clone());
        self.globals.admit(&global, call).map_err(|error| self.locate_rival(&global, error))?;
        self.globals.insert(&global);
        Ok(())
    }

    /// Stores a value for the object at `pos`. The caller lists it there, and with the change.
    /// Only a revived value has its serial already.
    fn store(
        &mut self,
        change: &mut Change,
        pos: Pos,
        Arrival { value, wiring, name }: Arrival<'_>,
        serial: Option<u64>,
    ) -> Result<Member> {
        let id = self.column_for(value.ty(), wiring)?;
        let record =
            Record { owner: self.tree[pos].id, serial: serial.unwrap_or(self.next_serial) };
        self.next_serial += 1;
        let column = &mut self.columns[usize::from(id)];
        let mut member = column.insert(&mut self.store, value, record);
        if serial.is_some() {
            column.roster.note_revived();
        }
        if name.is_some() {
            column.set_name(record.serial, name);
            member = member.named();
        }
        change.note_arrival(column.info, Placed { pos, member });
        self.switch_value(member, self.tree[pos].effective);
        Ok(member)
    }

    /// Adds the newest value of a new object. That needs no edit, as undoing removes the whole node.
    pub fn add_member(
        &mut self,
        change: &mut Change,
        pos: Pos,
        arrival: Arrival<'_>,
        serial: Option<u64>,
        call: Call,
    ) -> Result<()> {
        let ty = arrival.value.ty();
        let member = self.store(change, pos, arrival, serial)?;
        if !self.info(member).is_manager {
            self.recent_pages.set(ty, self.tree[pos].id.is_transient(), member.page());
        }
        self.tree.members_mut(pos).push(member);
        self.join_if_manager(change, pos, member, call)
    }

    /// Adds a value to an object that is in the tree, at the place that its serial gives it.
    pub fn stage_attach(
        &mut self,
        change: &mut Change,
        pos: Pos,
        arrival: Arrival<'_>,
        serial: Option<u64>,
        call: Call,
    ) -> Result<()> {
        let member = self.store(change, pos, arrival, serial)?;
        let is_older =
            |&other: &Member| serial.is_none_or(|serial| self.store.record(other).serial < serial);
        let index = self.tree.members(pos).partition_point(is_older);
        change.attached.push(Placed { pos, member });
        self.edit(change, Edit::Member(pos, index, Some(member)));
        change.touched.push((pos, Touch::Member(self.store.column(member))));
        self.join_if_manager(change, pos, member, call)
    }

    #[inline]
    fn join_if_manager(
        &mut self,
        change: &mut Change,
        pos: Pos,
        member: Member,
        call: Call,
    ) -> Result<()> {
        let info = self.info(member);
        if !info.is_manager || member.is_named() {
            return Ok(());
        }
        let (origin, value) =
            (Origin::Object(self.tree[pos].id), Value::OnObject(self.slot(member).handle()));
        self.stage_global(change, Global::new(info, None, origin, value), call)
    }
}
