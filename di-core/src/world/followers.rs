//! Wires a whole run from the providers of its first object.
//!
//! The others have its types and its parent, so they differ only in what they find on their own objects.

use std::iter::successors;

use smallvec::SmallVec;

use super::World;
use super::change::{Change, Placed, Unwired};
use crate::slot::Handle;
use crate::sort::sort_by_number;

impl World {
    pub(super) fn fill_run(&self, run: &Unwired, of_first: &[Option<Handle>]) {
        let Unwired { placed: Placed { pos, member }, len } = *run;
        let mut providers = SmallVec::<[_; 8]>::new();
        for provider in of_first {
            providers.push(provider.as_ref().map(Handle::slot).map(|slot| {
                let own = self.tree.members(pos).iter().find(|&&own| self.slot(own) == slot);
                own.map_or_else(|| slot.into(), |&own| self.store.stretch(own, len))
            }));
        }
        self.info(member).fill_each(&self.store.stretch(member, len), &providers);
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
