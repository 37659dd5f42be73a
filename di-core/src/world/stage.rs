//! The steps of which changes are made.

use std::rc::Rc;

use super::World;
use super::change::{Change, Edit, Placed, Touch};
use crate::error::Result;
use crate::globals::Global;
use crate::need::Call;
use crate::store::Member;
use crate::tree::{Place, Pos, Switches};

impl World {
    pub fn stage_switches(&mut self, change: &mut Change, pos: Pos, own: Switches) {
        if self.tree[pos].own != own {
            self.edit(change, Edit::Switches(pos, own));
            change.switched.push(pos);
        }
    }

    pub fn stage_removal(&mut self, change: &mut Change, top: Pos) {
        self.stage_death(change, top);
        let mut last = top;
        while let Some(first) = self.tree.step(top, last, true) {
            let len;
            (last, len) = self.tree.list_row(first, &mut change.dead);
            self.stage_leaving(change, self.tree.members(first), len);
        }
        self.stage_place(change, top, Place::DETACHED);
    }

    /// Removes one object with its values. The caller unlinks it.
    #[inline(always)]
    pub fn stage_death(&self, change: &mut Change, pos: Pos) {
        change.dead.push(pos);
        self.stage_leaving(change, self.tree.members(pos), 1);
    }

    pub fn stage_detach(&mut self, change: &mut Change, pos: Pos, index: usize) {
        let member = self.tree.members(pos)[index];
        self.stage_leaving(change, &[member], 1);
        change.detached.push(Placed { pos, member });
        self.edit(change, Edit::Member(pos, index, None));
        change.touched.push((pos, Touch::Member(self.store.column(member))));
    }

    #[inline(always)]
    fn stage_leaving(&self, change: &mut Change, members: &[Member], len: u32) {
        if change.leaving.add(&self.store, members, len) {
            self.stage_managers_leaving(change, members);
        }
    }

    #[cold]
    fn stage_managers_leaving(&self, change: &mut Change, members: &[Member]) {
        for info in
            members.iter().filter(|member| !member.is_named()).map(|&member| self.info(member))
        {
            if let Some(global) = self.globals.first(info.ty.id(), None).filter(|_| info.is_manager)
            {
                self.stage_global_leaving(change, global);
            }
        }
    }

    pub fn stage_global_leaving(&self, change: &mut Change, global: Rc<Global>) {
        change.leaving.hooks |= global.info.hook_bits();
        change.left.push(global.clone());
        change.leaving.has_borrowed |=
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
}
