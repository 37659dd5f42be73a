//! The record of one change, and its ends: undone, or made final.

use std::rc::Rc;

use super::World;
use super::column::{ColumnId, HALTED, HIDDEN, Member, flags_for};
use crate::error::Site;
use crate::globals::{Event, Global, trace};
use crate::meta::TypeInfo;
use crate::need::Providers;
use crate::slot::{Handle, Owned};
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
    edits: Vec<Edit>,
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
    /// Dropped once the world is whole again, because a `Drop` is users' code.
    removed: Vec<Owned>,
    next_ids: [u64; 2],
}

impl Change {
    /// Drops what was removed, the last first, and empties the record.
    #[inline]
    pub fn finish(&mut self) {
        while self.removed.pop().is_some() {}
        self.edits.clear();
        self.born.clear();
        self.dead.clear();
        self.arriving.clear();
        self.leaving.clear();
        self.joined.clear();
        self.left.clear();
        self.touched.clear();
        self.switched.clear();
        self.fills.clear();
        self.providers.clear();
        (self.arriving_hooks, self.leaving_hooks) = (0, 0);
    }

    /// Whether its buffers are too big to keep for the next change.
    #[inline]
    pub fn is_bulky(&self) -> bool {
        let objects = self.born.capacity() + self.dead.capacity() + self.edits.capacity();
        objects + self.arriving.capacity() + self.leaving.capacity() + self.fills.capacity() > 4096
    }
}

impl World {
    #[inline]
    pub fn begin(&self, change: &mut Change) {
        change.next_ids = self.tree.next_ids.each_ref().map(|next| next.get());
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

    #[cold]
    pub fn abandon(&mut self, change: &mut Change, site: Site) {
        self.rewind(change);
        self.tree.next_ids = change.next_ids.map(Into::into);
        self.bury(&change.arriving, &change.born, &change.joined, &mut change.removed, site);
    }

    #[inline]
    pub fn commit(&mut self, change: &mut Change, site: Site) {
        for (info, user, start) in &change.fills {
            info.fill(user.slot(), &mut change.providers[*start..]);
        }
        self.bury(&change.leaving, &change.dead, &change.left, &mut change.removed, site);
        change.switched.iter().for_each(|&pos| self.pass_switches_down(pos));
        for (event, globals) in [(Event::Removed, &change.left), (Event::Added, &change.joined)] {
            globals
                .iter()
                .for_each(|global| trace(event, global.info.ty.name(), global.name(), site));
        }
    }

    #[inline]
    fn bury(
        &mut self,
        values: &[Placed],
        nodes: &[Pos],
        globals: &[Rc<Global>],
        removed: &mut Vec<Owned>,
        site: Site,
    ) {
        removed.extend(globals.iter().filter_map(|global| Some(global.take()?.removed_at(site))));
        removed.extend(values.iter().map(|placed| {
            self.columns[usize::from(placed.member.column)].remove(placed.member).removed_at(site)
        }));
        // In reverse, so that the next objects take these places in the same order.
        nodes.iter().rev().for_each(|&pos| self.tree.remove(pos));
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
