//! Wires the rest of a run from its first object.
//!
//! They have its types and its parent, so they differ only in what they find on their own objects.

use smallvec::SmallVec;

use super::World;
use super::change::{Change, Placed, Unwired};
use crate::meta::Wires;
use crate::slot::SlotRef;
use crate::sort::sort_by_number;
use crate::tree::Pos;

impl World {
    /// `found` has the providers of the first.
    #[inline(never)]
    pub(super) fn wire_followers<'a>(
        &'a self,
        value: &Unwired,
        born: &[Pos],
        found: &mut [Option<SlotRef<'a>>],
    ) {
        // Each place in `found` that has a value of the first object, with that value's index.
        let mut own = SmallVec::<[(usize, usize); 8]>::new();
        for (index, &member) in self.tree.members(value.placed.pos).iter().enumerate() {
            let slot = Some(self.slot(member));
            for place in (0..found.len()).filter(|&place| found[place] == slot) {
                own.push((place, index));
            }
        }
        let (info, own) = (self.info(value.placed.member), &own[..]);
        let (index, followers) = self.followers(born, value);
        for &pos in followers {
            let members = self.tree.members(pos);
            for &(place, index) in own {
                found[place] = Some(self.slot(members[index]));
            }
            info.fill(self.slot(members[index]), Wires::lent(found));
        }
    }

    /// Lists each follower on its own, in attach order, so that runs do not show in errors. Returns
    /// whether there were any.
    #[cold]
    pub(super) fn break_up_runs(&self, change: &mut Change) -> bool {
        let runs = std::mem::take(&mut change.unwired);
        for value in &runs {
            let (index, followers) = self.followers(&change.born, value);
            let alike = |&pos: &Pos| Placed { pos, member: self.tree.members(pos)[index] };
            let each = std::iter::once(value.placed).chain(followers.iter().map(alike));
            change.unwired.extend(each.map(|placed| Unwired { placed, followers: 0..0 }));
        }
        sort_by_number(&mut change.unwired, |value| self.store.record(value.placed.member).serial);
        change.unwired.len() > runs.len()
    }

    /// The value's index among its object's, if it has followers, and those.
    #[inline(always)]
    fn followers<'a>(&self, born: &'a [Pos], value: &Unwired) -> (usize, &'a [Pos]) {
        let Unwired { placed: Placed { pos, member }, followers } = value;
        if followers.is_empty() {
            return (0, &[]);
        }
        let index = self.tree.members(*pos).iter().position(|other| other == member);
        let followers = &born[followers.start as usize..followers.end as usize];
        (index.expect("a value is on its object"), followers)
    }
}
