//! Lists the values that a change removes, and drops them.

use super::World;
use super::change::Change;
use crate::error::Site;
use crate::ledger::row;
use crate::store::{Member, Store};

/// The values that leave.
#[derive(Default)]
pub(super) struct Leaving {
    groups: Vec<Group>,
    /// Those whose drop runs code, or that have a name, as so many in a row. The last is dropped first.
    in_turn: Vec<(Member, u32)>,
    /// The hook bits of all that leaves, globals included, and whether any of it is borrowed.
    pub hooks: u8,
    pub has_borrowed: bool,
}

/// Values on one page. Siblings mostly have theirs side by side, and those leave at one stroke.
struct Group {
    first: Member,
    /// One bit for each.
    others: u64,
    leaves_in_turn: bool,
}

impl Leaving {
    pub fn of(store: &Store, members: impl Iterator<Item = Member>) -> Self {
        let mut leaving = Self::default();
        members.for_each(|member| _ = leaving.add(store, &[member], 1));
        leaving
    }

    /// Takes the values of one object and of the rest of its row, which has this length. Returns
    /// whether one of them is a manager.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add(&mut self, store: &Store, members: &[Member], len: u32) -> bool {
        let turns = self.in_turn.len();
        // An engine has one manager of a type, so none joins a group.
        let has_manager = !self.join_groups(members, len) && {
            self.in_turn.truncate(turns);
            self.add_groups(store, members, len)
        };
        if len > 1 && self.in_turn.len() > turns + 1 {
            self.take_turns_by_object(turns, len);
        }
        has_manager
    }

    #[inline(always)]
    fn join_groups(&mut self, members: &[Member], len: u32) -> bool {
        let Some(start) = self.groups.len().checked_sub(members.len()) else { return false };
        for (group, &member) in self.groups[start..].iter_mut().zip(members) {
            if !member.is_beside(group.first) {
                return false;
            }
            group.others |= row(member.index(), len);
            if group.leaves_in_turn {
                self.in_turn.push((member, len));
            }
        }
        true
    }

    /// Gives each member a group, for the next object to join. One that is listed twice leaves once.
    #[inline(never)]
    fn add_groups(&mut self, store: &Store, members: &[Member], len: u32) -> bool {
        let mut has_manager = false;
        for &first in members {
            let info = store[first.page()].info;
            self.has_borrowed |= store.slot(first).is_borrowed();
            (self.hooks, has_manager) =
                (self.hooks | info.hook_bits(), has_manager | info.is_manager);
            let leaves_in_turn = info.ty.needs_drop() || first.is_named();
            let others = row(first.index(), len) ^ 1 << first.index();
            self.groups.push(Group { first, others, leaves_in_turn });
            if leaves_in_turn {
                self.in_turn.push((first, len));
            }
        }
        has_manager
    }

    /// Breaks up the rows from `start` on, since where values lie must not decide their order.
    fn take_turns_by_object(&mut self, start: usize, len: u32) {
        let rows = start..self.in_turn.len();
        self.in_turn[start..].iter_mut().for_each(|(_, len)| *len = 1);
        for object in 1..len {
            for index in rows.clone() {
                self.in_turn.push((self.in_turn[index].0.after(object), 1));
            }
        }
    }

    /// Completes `has_borrowed`, once all are listed.
    #[inline(always)]
    pub fn check_borrows(&mut self, store: &Store) {
        for Group { first, others, .. } in self.groups.iter().filter(|group| group.others != 0) {
            self.has_borrowed |= store[first.page()].page.has_borrowed(*others);
        }
    }
}

impl World {
    /// Drops what has left. If a `Drop` panics, another call carries on.
    #[inline(never)]
    pub fn drop_leavers(&mut self, change: &mut Change, site: Site) {
        while let Some(&(first, len)) = change.leaving.in_turn.last() {
            self.drop_values(first, len, Some(site));
            change.leaving.in_turn.pop();
        }
        for Group { first, others, .. } in &change.leaving.groups {
            self.store[first.page()].page.remove(others | 1 << first.index(), Some(site));
        }
        change.leaving.groups.clear();
        self.tree.remove(&change.dead);
        change.dead.clear();
        change.detached.clear();
        while let Some(global) = change.left.pop() {
            drop(global.take().map(|value| value.removed_at(Some(site))));
        }
        while let Some(object) = change.unspawned.last_mut() {
            if object.values.take().is_none()
                && let Some(mut emptied) = change.unspawned.pop()
            {
                change.unspawned.extend(emptied.link.take());
                change.unspawned.append(&mut emptied.children);
            }
        }
    }
}
