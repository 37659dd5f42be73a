//! The record of one change, and its ends: undone, or made final.

use std::rc::Rc;

use super::World;
use super::column::{ColumnId, HALTED, HIDDEN, Member, flags_for};
use crate::blueprint::Blueprint;
use crate::error::Site;
use crate::globals::{Event, Global, trace};
use crate::meta::TypeInfo;
use crate::need::Providers;
use crate::slot::Handle;
use crate::tree::{Place, Pos, Switches};

/// A value on an object.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    pub pos: Pos,
    pub member: Member,
}

/// A swap with the world: applying it turns it into its own inverse.
pub(crate) enum Edit {
    Place(Pos, Place),
    /// Inserts the member at this index, or takes out the one that is there.
    Member(Pos, usize, Option<Member>),
    /// Inserts the global, or removes it.
    Global(Rc<Global>, bool),
    Switches(Pos, Switches),
    #[cfg(feature = "state")]
    Shape(Pos, crate::tree::Links, crate::name::Name),
}

/// Why the fields at and below an object may have other answers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Touch {
    Moved,
    Member(ColumnId),
}

/// An engine reuses one of these, so that a small change allocates nothing.
#[derive(Default)]
pub(crate) struct Change {
    pub(super) edits: Vec<Edit>,
    /// The objects that a spawn has yet to add, each with its parent. The next is last.
    pub(super) unpacking: Vec<(Pos, Box<Blueprint>)>,
    /// New and removed objects, parents first.
    pub born: Vec<Pos>,
    pub dead: Vec<Pos>,
    pub arriving: Vec<Placed>,
    pub leaving: Vec<Placed>,
    pub joined: Vec<Rc<Global>>,
    pub left: Vec<Rc<Global>>,
    pub touched: Vec<(Pos, Touch)>,
    /// Objects whose effective switches may be out of date.
    pub switched: Vec<Pos>,
    /// The hook bits of all that arrives, and of all that leaves.
    pub arriving_hooks: u8,
    pub leaving_hooks: u8,
    /// The values to fill, each with the start of its providers.
    pub(super) fills: Vec<(&'static TypeInfo, Handle, usize)>,
    pub(super) providers: Providers,
    pub(super) has_borrowed_leaver: bool,
    next_ids: [u64; 2],
}

impl Change {
    /// Whether whole subtrees leave, that nothing outside them can have used.
    #[inline]
    pub(super) fn is_only_removal(&self) -> bool {
        let others = self.born.len() + self.touched.len() + self.joined.len() + self.left.len();
        others == 0 && !self.has_borrowed_leaver
    }

    /// Empties the record, and returns whether its buffers are small enough to keep.
    #[inline]
    pub fn reset(&mut self) -> bool {
        let size = self.edits.len()
            + self.born.len()
            + self.dead.len()
            + self.arriving.len()
            + self.fills.len();
        self.edits.clear();
        self.born.clear();
        self.dead.clear();
        self.arriving.clear();
        self.joined.clear();
        self.touched.clear();
        self.switched.clear();
        self.fills.clear();
        self.providers.clear();
        (self.arriving_hooks, self.leaving_hooks, self.has_borrowed_leaver) = (0, 0, false);
        size + self.leaving.capacity() < 8192
    }
}

impl World {
    #[inline]
    pub fn begin(&self, change: &mut Change) {
        change.next_ids = [self.tree.next_ids[0].get(), self.tree.next_ids[1].get()];
    }

    #[inline]
    pub fn stage_place(&mut self, change: &mut Change, pos: Pos, place: Place) {
        change.edits.push(Edit::Place(pos, self.tree.relocate(pos, place)));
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
            Edit::Member(pos, index, member) => {
                let members = &mut self.tree.edit_unnoted(*pos).payload;
                match member.take() {
                    Some(member) => members.insert(*index, member),
                    None => *member = Some(members.remove(*index)),
                }
            }
            Edit::Global(global, inserts) => {
                if *inserts {
                    self.globals.insert(global)
                } else {
                    self.globals.remove(global)
                }
                *inserts = !*inserts;
            }
            Edit::Switches(pos, own) => std::mem::swap(&mut self.tree.edit(*pos).own, own),
            #[cfg(feature = "state")]
            Edit::Shape(pos, links, name) => {
                let node = self.tree.edit(*pos);
                std::mem::swap(&mut node.links, links);
                std::mem::swap(&mut node.name, name);
            }
        }
    }

    /// Makes the world look as it did before the change was staged.
    pub fn rewind(&mut self, change: &mut Change) {
        change.edits.iter_mut().rev().for_each(|edit| self.swap(edit));
        change
            .arriving
            .iter()
            .for_each(|placed| self.slot(placed.member).set_flags(HALTED | HIDDEN));
        self.forget_climbs();
    }

    /// Undoes [`rewind`](Self::rewind).
    pub fn replay(&mut self, change: &mut Change) {
        change.edits.iter_mut().for_each(|edit| self.swap(edit));
        for placed in &change.arriving {
            self.slot(placed.member).set_flags(flags_for(self.tree[placed.pos].effective));
        }
        self.forget_climbs();
    }

    /// Undoes the change. What was to arrive is what leaves now.
    #[cold]
    pub fn abandon(&mut self, change: &mut Change) {
        self.rewind(change);
        self.tree.next_ids = change.next_ids.map(Into::into);
        self.remove_nodes(&change.born);
        change.leaving = std::mem::take(&mut change.arriving);
        change.left = std::mem::take(&mut change.joined);
    }

    /// Makes the change final, but for [`drop_leavers`](Self::drop_leavers).
    #[inline]
    pub fn commit(&mut self, change: &mut Change, site: Site) {
        for (info, user, start) in &change.fills {
            info.fill(user.slot(), &mut change.providers[*start..]);
        }
        self.remove_nodes(&change.dead);
        change.switched.iter().for_each(|&pos| self.pass_switches_down(pos));
        let log = |event, global: &Global| trace(event, global.info.ty.name(), global.name(), site);
        change.left.iter().for_each(|global| log(Event::Removed, global));
        change.joined.iter().for_each(|global| log(Event::Added, global));
    }

    #[inline]
    fn remove_nodes(&mut self, nodes: &[Pos]) {
        // In reverse, so that the next objects take these places in the same order.
        nodes.iter().rev().for_each(|&pos| self.tree.remove(pos));
    }

    /// Drops what has left, the last first. If a `Drop` panics, another call carries on.
    #[inline]
    pub fn drop_leavers(&mut self, change: &mut Change, site: Site) {
        while let Some(Placed { member, .. }) = change.leaving.pop() {
            self.columns[usize::from(member.column)].remove(member, Some(site));
        }
        while let Some(global) = change.left.pop() {
            drop(global.take().map(|value| value.removed_at(Some(site))));
        }
        while change.unpacking.pop().is_some() {}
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
                self.tree[pos]
                    .payload
                    .iter()
                    .for_each(|&member| self.slot(member).set_flags(flags_for(effective)));
            }
            next = self.tree.step(top, pos, has_changed);
        }
    }
}
