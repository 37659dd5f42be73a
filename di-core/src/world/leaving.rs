//! Lists the values that a change removes, and drops them.

use super::World;
use super::change::Change;
use crate::error::Site;
use crate::store::{Member, Store};

/// The values that leave.
#[derive(Default)]
pub(super) struct Leaving {
    groups: Vec<Group>,
    /// Those whose drop runs code, or that have a name. The last is dropped first.
    in_turn: Vec<Member>,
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
        members.for_each(|member| _ = leaving.add(store, &[member]));
        leaving
    }

    /// Takes the values of one object, and returns whether one of them is a manager.
    #[inline(always)]
    pub fn add(&mut self, store: &Store, members: &[Member]) -> bool {
        let Some(start) = self.groups.len().checked_sub(members.len()) else {
            return self.add_groups(store, members);
        };
        for (group, &member) in self.groups[start..].iter_mut().zip(members) {
            if !member.is_beside(group.first) {
                return self.add_groups(store, members);
            }
            group.others |= 1 << member.index();
            if group.leaves_in_turn {
                self.in_turn.push(member);
            }
        }
        // An engine has one manager of a type, so none joins a group.
        false
    }

    /// Gives each member a group, for the next object to join. One that is listed twice leaves once.
    #[inline(never)]
    fn add_groups(&mut self, store: &Store, members: &[Member]) -> bool {
        let mut has_manager = false;
        for &first in members {
            let info = store[first.page()].info;
            self.has_borrowed |= store.slot(first).is_borrowed();
            (self.hooks, has_manager) =
                (self.hooks | info.hook_bits(), has_manager | info.is_manager);
            let leaves_in_turn = info.ty.needs_drop() || first.is_named();
            self.groups.push(Group { first, others: 0, leaves_in_turn });
            if leaves_in_turn {
                self.in_turn.push(first);
            }
        }
        has_manager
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
        while let Some(member) = change.leaving.in_turn.pop() {
            self.drop_value(member, Some(site));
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
