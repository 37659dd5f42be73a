//! Lists the values that a change removes, and drops them.

use super::World;
use super::change::Change;
use crate::error::Site;
use crate::store::{Member, Store, Stored};

/// The values that leave.
#[derive(Default)]
pub(super) struct Leaving {
    groups: Vec<Group>,
    /// Those whose drop runs code, or that have a name. The last is dropped first.
    in_turn: Vec<Member>,
    /// The hook bits of them all.
    pub hooks: u8,
}

/// Values on one page. Siblings mostly have theirs side by side, and those leave at one stroke.
struct Group {
    first: Member,
    slots: u64,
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
        let mut rest = members;
        if let Some(start) = self.groups.len().checked_sub(members.len()) {
            for group in &mut self.groups[start..] {
                let Some((&member, others)) = rest.split_first() else { break };
                if !member.is_beside(group.first) {
                    break;
                }
                group.slots |= 1 << member.index();
                if group.leaves_in_turn {
                    self.in_turn.push(member);
                }
                rest = others;
            }
        }
        !rest.is_empty() && self.add_groups(store, members, members.len() - rest.len())
    }

    /// Gives each member a group, for the next object to join. The first `listed` have had one.
    #[inline(never)]
    fn add_groups(&mut self, store: &Store, members: &[Member], listed: usize) -> bool {
        let mut has_manager = false;
        self.groups.extend(members.iter().enumerate().map(|(index, &member)| {
            let Stored { info, .. } = store[member.page()];
            let leaves_in_turn = info.ty.needs_drop() | member.is_named();
            let is_new = index >= listed;
            if leaves_in_turn & is_new {
                self.in_turn.push(member);
            }
            self.hooks |= info.hook_bits();
            // An engine has one manager of a type, so none has joined a group.
            has_manager |= info.is_manager;
            Group { first: member, slots: u64::from(is_new) << member.index(), leaves_in_turn }
        }));
        has_manager
    }

    #[inline(always)]
    pub fn has_borrowed(&self, store: &Store) -> bool {
        self.groups.iter().any(|group| store[group.first.page()].page.has_borrowed(group.slots))
    }
}

impl World {
    /// Drops what has left. If a `Drop` panics, another call carries on.
    #[inline(never)]
    pub fn drop_leavers(&mut self, change: &mut Change, site: Site) {
        while let Some(member) = change.leaving.in_turn.pop() {
            self.drop_value(member, Some(site));
        }
        for Group { first, slots, .. } in change.leaving.groups.drain(..) {
            self.store[first.page()].page.remove(slots, Some(site));
        }
        self.tree.remove(&change.dead);
        change.dead.clear();
        change.detached.clear();
        while let Some(global) = change.left.pop() {
            drop(global.take().map(|value| value.removed_at(Some(site))));
        }
    }
}
