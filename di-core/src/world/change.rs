//! The record of one change, and its ends: undone, or made final.

use std::ops::Range;
use std::rc::Rc;

use super::World;
use super::leaving::Leaving;
use crate::blueprint::Blueprint;
use crate::error::Site;
use crate::globals::{Event, Global, trace};
use crate::meta::{Hook, TypeInfo};
use crate::name::Name;
use crate::need::Providers;
use crate::slot::Handle;
use crate::store::{ColumnId, Member, Members};
use crate::tree::{INACTIVE, Place, Pos, Switches};

/// A value on an object.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    pub pos: Pos,
    pub member: Member,
}

/// A new value whose marked fields are not filled yet.
pub(super) struct Unwired {
    pub placed: Placed,
    /// If its object starts a run: where that run's values start in [`Change::runs`].
    pub run: Option<u32>,
}

/// A swap with the world: applying it turns it into its own inverse.
#[derive(Clone, Copy)]
pub(crate) enum Edit {
    Place(Pos, Place),
    /// Inserts the member at this index, or takes out the one that is there.
    Member(Pos, usize, Option<Member>),
    Switches(Pos, Switches),
    #[cfg(feature = "state")]
    Links(Pos, crate::tree::Links),
}

/// Why the fields at and below an object may have other answers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Touch {
    Moved,
    Member(ColumnId),
}

/// An engine reuses one of these, so that a small change allocates nothing.
#[derive(Default)]
pub(crate) struct Change {
    edits: Vec<Edit>,
    /// Objects, each with the name that it does not have at the moment.
    pub renamed: Vec<(Pos, Name)>,
    /// What a refused spawn has not unpacked. It is dropped once the world is as it was.
    #[expect(clippy::vec_box, reason = "they are passed on as they are")]
    pub(super) unspawned: Vec<Box<Blueprint>>,
    /// New and removed objects, parents first.
    pub born: Vec<Pos>,
    pub dead: Vec<Pos>,
    /// Values that come to or go from the objects that stay.
    pub attached: Vec<Placed>,
    pub detached: Vec<Placed>,
    pub(super) unwired: Vec<Unwired>,
    /// For each member of a run's first object, that one with those like it on the others.
    pub(super) runs: Vec<Members>,
    /// The values on the dead, and the detached.
    pub(super) leaving: Leaving,
    pub joined: Vec<Rc<Global>>,
    pub left: Vec<Rc<Global>>,
    pub touched: Vec<(Pos, Touch)>,
    /// Objects whose effective switches may be out of date.
    pub switched: Vec<Pos>,
    /// The hook bits of all that arrives.
    pub(super) arriving_hooks: u8,
    /// The values to fill, each with the place of its providers.
    pub(super) fills: Vec<(&'static TypeInfo, Handle, Range<usize>)>,
    pub(super) providers: Providers,
    next_ids: [u64; 2],
}

impl Change {
    #[inline(always)]
    pub(super) fn note_arrival(&mut self, info: &TypeInfo, value: Unwired) {
        self.arriving_hooks |= info.hook_bits();
        if !info.fields.is_empty() {
            self.unwired.push(value);
        }
    }

    /// Whether something that arrives or leaves may have this hook.
    #[inline(always)]
    pub fn may_run(&self, hook: Hook) -> bool {
        let bits = if hook == Hook::Destroy { self.leaving.hooks } else { self.arriving_hooks };
        bits & hook as u8 != 0
    }

    #[inline(always)]
    pub fn has_leavers(&self) -> bool {
        self.dead.len() + self.detached.len() + self.left.len() + self.unspawned.len() > 0
    }

    /// False where whole subtrees come or go, that are wired and that nothing outside can use.
    #[inline(always)]
    pub(super) fn needs_validating(&self) -> bool {
        self.unwired.len() + self.touched.len() + self.joined.len() + self.left.len() > 0
            || self.leaving.has_borrowed
    }

    /// Empties the record, and returns whether its buffers are small enough to keep.
    #[inline(always)]
    pub fn reset(&mut self) -> bool {
        let size = self.edits.len() + self.born.len() + self.fills.len();
        self.edits.clear();
        self.born.clear();
        self.dead.clear();
        self.attached.clear();
        self.unwired.clear();
        self.runs.clear();
        self.touched.clear();
        self.switched.clear();
        if !(self.fills.is_empty() && self.joined.is_empty() && self.renamed.is_empty()) {
            self.release();
        }
        (self.arriving_hooks, self.leaving.hooks, self.leaving.has_borrowed) = (0, 0, false);
        size + self.dead.capacity() < 8192
    }

    #[inline(never)]
    fn release(&mut self) {
        self.joined.clear();
        self.renamed.clear();
        self.fills.clear();
        self.providers.clear();
    }
}

impl World {
    #[inline]
    pub fn begin(&self, change: &mut Change) {
        change.next_ids = [self.tree.next_ids[0].get(), self.tree.next_ids[1].get()];
    }

    #[inline(always)]
    pub fn stage_place(&mut self, change: &mut Change, pos: Pos, place: Place) {
        change.edits.push(Edit::Place(pos, self.tree.relocate(pos, place)));
    }

    /// The same for a node that hangs nowhere yet.
    #[inline(always)]
    pub fn stage_first_place(&mut self, change: &mut Change, pos: Pos, place: Place) {
        self.tree.link(pos, place);
        change.edits.push(Edit::Place(pos, Place::DETACHED));
    }

    #[inline]
    pub fn edit(&mut self, change: &mut Change, mut edit: Edit) {
        self.swap(&mut edit);
        change.edits.push(edit);
    }

    #[inline]
    fn swap(&mut self, edit: &mut Edit) {
        match edit {
            Edit::Place(pos, place) => *place = self.tree.relocate(*pos, *place),
            Edit::Member(pos, index, member) => match member.take() {
                Some(member) => self.tree.members_mut(*pos).insert(*index, member),
                None => *member = Some(self.tree.members_mut(*pos).remove(*index)),
            },
            Edit::Switches(pos, own) => std::mem::swap(&mut self.tree.edit(*pos).own, own),
            #[cfg(feature = "state")]
            Edit::Links(pos, links) => *links = self.tree.replace_links(*pos, *links),
        }
    }

    fn swap_the_rest(
        &mut self,
        renamed: &mut [(Pos, Name)],
        gone: &[Rc<Global>],
        back: &[Rc<Global>],
    ) {
        for (pos, name) in renamed {
            *name = self.tree.replace_name(*pos, std::mem::take(name));
        }
        gone.iter().for_each(|global| self.globals.remove(global));
        back.iter().for_each(|global| self.globals.insert(global));
        self.forget_climbs();
    }

    pub(super) fn arrivals(&self, change: &Change) -> impl Iterator<Item = Placed> {
        self.values_of(&change.born, &change.attached)
    }

    pub(super) fn leavers(&self, change: &Change) -> impl Iterator<Item = Placed> {
        self.values_of(&change.dead, &change.detached)
    }

    fn values_of(&self, objects: &[Pos], others: &[Placed]) -> impl Iterator<Item = Placed> {
        let values_on =
            |&pos: &Pos| self.tree.members(pos).iter().map(move |&member| Placed { pos, member });
        objects.iter().flat_map(values_on).chain(others.iter().copied())
    }

    /// Makes the world look as it did before the change was staged.
    pub fn rewind(&mut self, change: &mut Change) {
        change.edits.iter_mut().rev().for_each(|edit| self.swap(edit));
        self.swap_the_rest(&mut change.renamed, &change.joined, &change.left);
        self.arrivals(change).for_each(|placed| self.switch_value(placed.member, INACTIVE));
    }

    /// Undoes [`rewind`](Self::rewind).
    pub fn replay(&mut self, change: &mut Change) {
        change.edits.iter_mut().for_each(|edit| self.swap(edit));
        self.swap_the_rest(&mut change.renamed, &change.left, &change.joined);
        for placed in self.arrivals(change) {
            self.switch_value(placed.member, self.tree[placed.pos].effective);
        }
    }

    /// Undoes the change. What was to arrive is what leaves now.
    #[cold]
    pub fn abandon(&mut self, change: &mut Change) {
        self.rewind(change);
        self.tree.next_ids = change.next_ids.map(Into::into);
        change.leaving =
            Leaving::of(&self.store, self.arrivals(change).map(|placed| placed.member));
        change.dead = std::mem::take(&mut change.born);
        change.detached = std::mem::take(&mut change.attached);
        change.left = std::mem::take(&mut change.joined);
    }

    /// Makes the change final, but for [`drop_leavers`](Self::drop_leavers).
    #[inline(always)]
    pub fn commit(&mut self, change: &mut Change, site: Site) {
        for (info, user, place) in &change.fills {
            info.fill(user.slot(), &change.providers[place.clone()]);
        }
        change.switched.iter().for_each(|&pos| self.pass_switches_down(pos));
        let log = |event, global: &Global| trace(event, global.info.ty.name(), global.name(), site);
        change.left.iter().for_each(|global| log(Event::Removed, global));
        change.joined.iter().for_each(|global| log(Event::Added, global));
    }

    /// Visits only the objects whose effective switches change, and their children.
    fn pass_switches_down(&mut self, top: Pos) {
        let mut next = Some(top);
        while let Some(pos) = next {
            let inherited = self.tree.parent(pos).map_or(0, |parent| self.tree[parent].effective);
            let node = self.tree.edit_unnoted(pos);
            let effective = node.own | inherited;
            let has_changed = std::mem::replace(&mut node.effective, effective) != effective;
            if has_changed {
                self.switch_values(pos);
            }
            next = self.tree.step(top, pos, has_changed);
        }
    }
}
