//! Adds childless siblings that are alike as one *run*, whose values of each type lie in a row.
//!
//! They share the search for pages and, later, for their providers.

use arrayvec::ArrayVec;

use super::World;
use super::change::{Change, Placed, Unwired};
use crate::blueprint::Blueprint;
use crate::error::Result;
use crate::ledger::{PAGE, Record};
use crate::need::Call;
use crate::store::Member;
use crate::tree::Pos;
use crate::values::Run;

type Members = ArrayVec<Member, { Run::MOST_KINDS }>;

impl World {
    /// Adds the last of `children` to a new parent, with those before it that can join its run.
    /// Returns their number.
    #[inline(never)]
    pub(super) fn add_last(
        &mut self,
        change: &mut Change,
        parent: Pos,
        children: &mut [Box<Blueprint>],
        call: Call,
    ) -> Result<usize> {
        let (last, mut members) = (children.len() - 1, Members::new());
        let switches = children[last].switches;
        let is_transient = children[last].is_transient | self.tree[parent].id.is_transient();
        let stored = match children {
            [.., before, last] if before.may_run_with(last) => {
                self.store_run(children, is_transient, &mut members)
            }
            _ => None,
        };
        let (first, len) = (change.born.len(), stored.unwrap_or(1));
        let names = children[last + 1 - len..].iter_mut().rev().map(|child| &mut child.name);
        let members = if stored.is_some() { &members[..] } else { &[] };
        self.tree.add_brood(parent, (switches, is_transient), names, members, &mut change.born);

        let pos = change.born[first];
        if stored.is_none() {
            return self.add_members(change, pos, &mut children[last].values, call).map(|()| 1);
        }
        for &member in members {
            let run = Unwired { placed: Placed { pos, member }, len: len as u32 };
            change.note_arrival(self.info(member), run);
        }
        if self.tree[pos].effective != 0 {
            change.born[first..].iter().for_each(|&pos| self.switch_values(pos));
        }
        Ok(len)
    }

    /// Stores the values of the run at the end of `children`, for the objects that get the next ids.
    /// Returns their number, and lists the members of the first.
    #[inline(never)]
    fn store_run(
        &mut self,
        children: &mut [Box<Blueprint>],
        is_transient: bool,
        members: &mut Members,
    ) -> Option<usize> {
        let (mut run, last) = (Run::new(), children.last()?);
        let marks = last.marks();
        run.ready_for(&last.values).then_some(())?;
        let room = self.find_room(&run, is_transient, members)?;
        let start = children.len().saturating_sub(room as usize);
        for child in children[start..].iter_mut().rev() {
            if !(child.is_leaf() && child.marks() == marks && run.join(&mut child.values)) {
                break;
            }
        }
        let (owner, values_each) = (self.tree.next_id(is_transient), members.len() as u64);
        for (member, serial) in members.iter().zip(self.next_serial..) {
            run.move_to(&mut self.store[member.page()].page, Record { owner, serial }, values_each);
        }
        self.next_serial += values_each * run.len() as u64;
        Some(run.len())
    }

    /// Lists where the next value of each kind goes, and returns how many fit in a row there. There
    /// is no run if a value might be refused, or if two are of one type, which a run would not store
    /// in attach order.
    #[inline(always)]
    fn find_room(&mut self, run: &Run, is_transient: bool, members: &mut Members) -> Option<u32> {
        let mut least = PAGE;
        for kind in run.kinds() {
            let page = self.page_for(kind, is_transient).ok()?;
            let (index, room) = self.store[page].page.next_room();
            let member = Member::new(page, index);
            if self.store[page].info.is_manager || members.contains(&member) {
                return None;
            }
            members.push(member);
            least = least.min(room);
        }
        Some(least)
    }
}
