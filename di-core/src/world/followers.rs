//! Wires the rest of a run from its first object.
//!
//! They have its types and its parent, so they differ only in what they find on their own objects.

use std::iter::successors;

use smallvec::SmallVec;

use super::World;
use super::change::{Change, Placed, Unwired};
use crate::slot::Handle;
use crate::sort::sort_by_number;
use crate::store::Member;

impl World {
    /// `providers` are those of the first.
    pub(super) fn wire_followers(&self, run: &Unwired, providers: &mut [Option<Handle>]) {
        let Unwired { placed: Placed { pos, member }, len } = *run;
        // Each place among the providers that has a value of the first object, with that value.
        let mut own = SmallVec::<[(usize, Member); 8]>::new();
        for (place, provider) in providers.iter().enumerate() {
            let slot = provider.as_ref().map(Handle::slot);
            let found = self.tree.members(pos).iter().find(|&&own| Some(self.slot(own)) == slot);
            found.inspect(|&&found| own.push((place, found)));
        }
        for index in 1..len {
            for &(place, first) in &own {
                providers[place] = Some(self.slot(first.after(index)).handle());
            }
            self.info(member).fill(self.slot(member.after(index)), providers);
        }
    }

    /// Lists each follower on its own, in attach order, so that runs do not show in errors. Returns
    /// whether there were any.
    #[cold]
    pub(super) fn break_up_runs(&self, change: &mut Change) -> bool {
        let runs = std::mem::take(&mut change.unwired);
        for &Unwired { placed, len } in &runs {
            let next = |&Placed { pos, member }: &Placed| {
                Some(Placed { pos: self.tree[pos].links.next, member: member.after(1) })
            };
            let each = successors(Some(placed), next).take(len as usize);
            change.unwired.extend(each.map(|placed| Unwired { placed, len: 1 }));
        }
        sort_by_number(&mut change.unwired, |value| self.store.record(value.placed.member).serial);
        change.unwired.len() > runs.len()
    }
}
