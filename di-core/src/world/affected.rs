//! Which values that stay may have other providers after a change.

use std::rc::Rc;

use super::World;
use super::change::{Change, Placed, Touch};
use crate::globals::Global;
use crate::sort::{sort_by, sort_by_number};
use crate::store::{ColumnId, Member};

impl World {
    /// Each once, in no meaningful order. It may list more than are affected, never fewer.
    pub(super) fn affected_on_objects(&self, change: &Change) -> Vec<Placed> {
        let (mut nearby, mut anywhere) = (Vec::<ColumnId>::new(), Vec::<ColumnId>::new());
        let mut kinds: Vec<Touch> = change.touched.iter().map(|&(_, touch)| touch).collect();
        sort_by_number(&mut kinds, |touch| match touch {
            Touch::Moved => 0,
            Touch::Member(column) => 1 + u64::from(*column),
        });
        kinds.dedup();
        for touch in kinds {
            match touch {
                Touch::Moved => nearby.extend(&self.upward_users),
                Touch::Member(column) => {
                    for key in self.column(column).info.keys().filter_map(|key| self.key(key)) {
                        nearby.extend(&key.object_users);
                    }
                }
            }
        }
        for global in change.joined.iter().chain(&change.left) {
            for key in global.info.keys().filter_map(|key| self.key(key)) {
                anywhere.extend(&key.global_users);
            }
        }
        sort_by_number(&mut nearby, |&column| column.into());
        nearby.dedup();

        let mut users = self.users_near(change, &nearby).unwrap_or_else(|| {
            anywhere.append(&mut nearby);
            Vec::new()
        });
        sort_by_number(&mut anywhere, |&column| column.into());
        anywhere.dedup();
        for column in anywhere {
            for member in self.column(column).members(&self.store) {
                let owner = self.tree.position(self.store.record(member).owner);
                users.extend(owner.map(|pos| Placed { pos, member }));
            }
        }
        if users.is_empty() {
            return users;
        }
        sort_by_number(&mut users, |placed| placed.member.0.into());
        users.dedup_by_key(|placed| placed.member);
        let mut passing: Vec<Member> =
            self.arrivals(change).chain(self.leavers(change)).map(|placed| placed.member).collect();
        sort_by_number(&mut passing, |member| member.0.into());
        users.retain(|placed| passing.binary_search(&placed.member).is_err());
        users
    }

    /// The values of `columns` in the touched subtrees, unless listing the columns whole is less work.
    fn users_near(&self, change: &Change, columns: &[ColumnId]) -> Option<Vec<Placed>> {
        let mut budget: usize = columns.iter().map(|&column| self.column(column).len() * 2).sum();
        let mut users = Vec::new();
        for &(top, touch) in &change.touched {
            let reach = if self.reaches_down(touch) { usize::MAX } else { 1 };
            for pos in self.tree.subtree(top).take(reach) {
                budget = budget.checked_sub(1)?;
                let members = self.tree.members(pos).iter().copied();
                let members = members
                    .filter(|&member| columns.binary_search(&self.store.column(member)).is_ok());
                users.extend(members.map(|member| Placed { pos, member }));
            }
        }
        Some(users)
    }

    /// Whether fields on descendants can notice.
    pub(super) fn reaches_down(&self, touch: Touch) -> bool {
        let Touch::Member(column) = touch else { return true };
        self.column(column)
            .info
            .keys()
            .filter_map(|key| self.key(key))
            .any(|key| key.is_sought_upwards)
    }

    /// The globals without an object that ask for one that joins or leaves.
    pub(super) fn affected_globals(&self, change: &Change) -> Vec<Rc<Global>> {
        let passing = || change.joined.iter().chain(&change.left);
        if passing().next().is_none() {
            return Vec::new();
        }
        let mut users = self.globals.members();
        users.retain(|user| {
            let asks_for = |global: &Rc<Global>| {
                user.info.fields.iter().any(|field| global.info.answers(field.key))
            };
            user.object().is_none()
                && passing().any(asks_for)
                && !passing().any(|global| Rc::ptr_eq(global, user))
        });
        sort_by(&mut users, |a, b| a.cmp_by_name(b));
        users
    }
}
