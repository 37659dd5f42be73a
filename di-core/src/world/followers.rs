//! Wires the rest of a run from its first object.
//!
//! They have its types and its parent, so they differ only in what they find on their own objects.

use std::iter::successors;

use smallvec::SmallVec;

use super::World;
use super::change::{Change, Placed, Unwired};
use crate::slot::Handle;
use crate::sort::sort_by_number;
use crate::store::{Member, Members};

impl World {
    /// `run` starts with the values of the run, and `providers` are those of `first`.
    pub(super) fn wire_followers(
        &self,
        first: Placed,
        run: &[Members],
        providers: &mut [Option<Handle>],
    ) {
        let run = &run[..self.tree.members(first.pos).len()];
        // Each place among the providers that has a value of the first object, with the rest like it.
        let mut own = SmallVec::<[(usize, Members); 8]>::new();
        for (place, provider) in providers.iter().enumerate() {
            let slot = provider.as_ref().map(Handle::slot);
            if let Some(&alike) = run.iter().find(|alike| Some(self.slot(alike.first())) == slot) {
                own.push((place, alike));
            }
        }
        for user in alike(first.member, run).iter().skip(1) {
            for (place, alike) in &mut own {
                alike.take_first();
                providers[*place] = Some(self.slot(alike.first()).handle());
            }
            self.info(user).fill(self.slot(user), providers);
        }
    }

    /// Lists each follower on its own, in attach order, so that runs do not show in errors. Returns
    /// whether there were any.
    #[cold]
    pub(super) fn break_up_runs(&self, change: &mut Change) -> bool {
        let runs = std::mem::take(&mut change.unwired);
        for &Unwired { placed, run } in &runs {
            change.unwired.push(Unwired { placed, run: None });
            let Some(run) = run else { continue };
            let siblings = successors(Some(placed.pos), |&pos| Some(self.tree[pos].links.next));
            for (member, pos) in
                alike(placed.member, &change.runs[run as usize..]).iter().zip(siblings).skip(1)
            {
                change.unwired.push(Unwired { placed: Placed { pos, member }, run: None });
            }
        }
        sort_by_number(&mut change.unwired, |value| self.store.record(value.placed.member).serial);
        change.unwired.len() > runs.len()
    }
}

/// A value of a run's first object, with those like it on the others.
#[inline(always)]
pub(super) fn alike(first: Member, run: &[Members]) -> Members {
    *run.iter().find(|alike| alike.page == first.page()).expect("a run has each of its values")
}
