//! Adds childless siblings that are alike as one *run*, whose values of each type share a page.
//!
//! They share the search for pages and, later, for their providers.

use super::World;
use super::change::{Change, Placed, Unwired};
use crate::blueprint::Blueprint;
use crate::error::Result;
use crate::ledger::PAGE;
use crate::need::Call;
use crate::record::Record;
use crate::store::Members;
use crate::tree::{Place, Pos};
use crate::values::Run;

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
        let (last, start) = (children.len() - 1, change.runs.len());
        let switches = children[last].switches;
        let is_transient = children[last].is_transient | self.tree[parent].id.is_transient();
        let stored = match children {
            [.., before, last] if before.may_run_with(last) => {
                self.store_run(children, is_transient, &mut change.runs)
            }
            _ => None,
        };
        let Some(len) = stored else {
            change.runs.truncate(start);
            return self.add_alone(change, parent, &mut children[last], call).map(|()| 1);
        };
        let names = children[last + 1 - len..].iter_mut().rev().map(|child| &mut child.name);
        let (first, members) = (change.born.len(), &change.runs[start..]);
        self.tree.add_brood(parent, (switches, is_transient), names, members, &mut change.born);

        let pos = change.born[first];
        for index in start..change.runs.len() {
            let placed = Placed { pos, member: change.runs[index].first() };
            change.note_arrival(
                self.info(placed.member),
                Unwired { placed, run: Some(start as u32) },
            );
        }
        if self.tree[pos].effective != 0 {
            change.born[first..].iter().for_each(|&pos| self.switch_values(pos));
        }
        Ok(len)
    }

    /// Undoing needs no edit, since it removes the parent.
    #[inline(always)]
    fn add_alone(
        &mut self,
        change: &mut Change,
        parent: Pos,
        child: &mut Blueprint,
        call: Call,
    ) -> Result<()> {
        let (_, pos) = self.add_node(change, parent, child, None);
        self.tree.link(pos, Place::last_under(parent));
        self.add_members(change, pos, &mut child.values, call)
    }

    /// Stores the values of the run at the end of `children`, for the objects that get the next ids.
    /// Returns their number, and lists the values of each kind.
    #[inline(never)]
    fn store_run(
        &mut self,
        children: &mut [Box<Blueprint>],
        is_transient: bool,
        runs: &mut Vec<Members>,
    ) -> Option<usize> {
        let (mut run, last, listed) = (Run::new(), children.last()?, runs.len());
        let marks = last.marks();
        run.ready_for(&last.values).then_some(())?;
        let room = self.find_room(&run, is_transient, runs)?;
        let start = children.len().saturating_sub(room);
        let next = children[start..].iter_mut().rev();
        run.join(next.map_while(|child| {
            (child.is_leaf() && child.marks() == marks).then_some(&mut child.values)
        }));
        let (owner, values_each) = (self.tree.next_id(is_transient), (runs.len() - listed) as u64);
        for (alike, serial) in runs[listed..].iter_mut().zip(self.next_serial..) {
            let page = &mut self.store[alike.page].page;
            alike.slots = run.move_to(page, Record { owner, serial }, values_each);
        }
        self.next_serial += values_each * run.len() as u64;
        Some(run.len())
    }

    /// Lists a page for each kind, and returns how many fit on them all. There is no run if a value
    /// might be refused, or if two are of one type, which a run would not store in attach order.
    #[inline(always)]
    fn find_room(
        &mut self,
        run: &Run,
        is_transient: bool,
        runs: &mut Vec<Members>,
    ) -> Option<usize> {
        let (listed, mut least) = (runs.len(), PAGE as usize);
        for kind in run.kinds() {
            let page = self.page_for(kind, is_transient).ok()?;
            let stored = &self.store[page];
            if stored.info.is_manager || runs[listed..].iter().any(|other| other.page == page) {
                return None;
            }
            runs.push(Members { page, slots: 0 });
            least = least.min(stored.page.room_left());
        }
        Some(least)
    }
}
