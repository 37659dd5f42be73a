//! The tree of objects, as an arena of linked nodes.

mod arena;
mod brood;
mod find;
mod index;
mod links;
mod members;
mod names;
mod walk;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::Index;

use self::find::Directory;
use self::members::{INLINE, Spills};
use self::names::{NameId, Names};
use crate::id::ObjectId;
use crate::name::Name;
use crate::store::Member;

/// A node's place in the arena. Places are reused, so they never decide an order.
pub(crate) type Pos = u32;
pub(crate) const NOWHERE: Pos = Pos::MAX;
pub(crate) const ROOT: Pos = 0;

/// What passes down the tree.
pub(crate) type Switches = u8;
pub(crate) const PAUSED: Switches = 1;
pub(crate) const INACTIVE: Switches = 2;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Links {
    pub parent: Pos,
    /// The first child that is not transient.
    pub first_child: Pos,
    pub next: Pos,
    /// For a first child, the last.
    pub prev: Pos,
}

impl Links {
    const NONE: Self = Self { parent: NOWHERE, first_child: NOWHERE, next: NOWHERE, prev: NOWHERE };
}

pub(crate) struct Node {
    /// `NONE` while the place is vacant.
    pub id: ObjectId,
    pub links: Links,
    /// The next node in this one's bucket of the index, or the next vacant place.
    chain: Pos,
    name: NameId,
    pub own: Switches,
    /// Its own switches and those of its ancestors.
    pub effective: Switches,
    /// How often a search among its children has taken long.
    long_searches: Cell<u8>,
    member_count: u8,
    members: [Member; INLINE],
}

impl Node {
    /// Whether it may own something outside itself.
    #[inline(always)]
    fn has_extras(&self) -> bool {
        usize::from(self.member_count) > INLINE || self.long_searches.get() != 0
    }
}

/// Where a node hangs: under `parent`, ahead of the sibling `before`, or last.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub parent: Pos,
    pub before: Pos,
}

impl Place {
    pub const DETACHED: Self = Self::last_under(NOWHERE);

    pub const fn last_under(parent: Pos) -> Self {
        Self { parent, before: NOWHERE }
    }
}

pub(crate) struct Tree {
    nodes: Vec<Node>,
    occupied: usize,
    vacant: Pos,
    buckets: Vec<Pos>,
    names: Names,
    /// Transient children have a list of their own, which a restore leaves alone. These are the heads,
    /// as far as the last node that has had one.
    first_transients: Vec<Pos>,
    spills: Spills,
    directories: RefCell<HashMap<Pos, Directory>>,
    /// The next saved id and the next transient one. Hooks reserve ids through a shared reference.
    pub next_ids: [Cell<u64>; 2],
    #[cfg(feature = "state")]
    changed: RefCell<changed::ChangedPages>,
}

#[cfg(feature = "state")]
mod changed;

impl Tree {
    pub fn new() -> Self {
        let mut tree = Self {
            nodes: Vec::new(),
            occupied: 0,
            vacant: NOWHERE,
            buckets: Vec::new(),
            names: Names::default(),
            first_transients: Vec::new(),
            spills: Spills::default(),
            directories: RefCell::default(),
            next_ids: [ObjectId::ROOT.0 + 1, ObjectId::FIRST_TRANSIENT.0].map(Cell::new),
            #[cfg(feature = "state")]
            changed: Default::default(),
        };
        tree.insert(ObjectId::ROOT, &mut Name::default(), 0, 0);
        tree
    }

    #[inline]
    pub fn next_id(&self, transient: bool) -> ObjectId {
        ObjectId(self.next_ids[usize::from(transient)].get())
    }

    #[inline]
    pub fn reserve_id(&self, transient: bool) -> ObjectId {
        let next = &self.next_ids[usize::from(transient)];
        ObjectId(next.replace(next.get() + 1))
    }

    #[inline(always)]
    fn touch(&mut self, _pos: Pos) {
        #[cfg(feature = "state")]
        self.changed.get_mut().note(_pos);
    }

    #[inline(always)]
    fn touch_each(&mut self, _nodes: &[Pos]) {
        #[cfg(feature = "state")]
        self.changed.get_mut().note_each(_nodes);
    }

    /// For a change that snapshots must notice.
    #[inline(always)]
    pub fn edit(&mut self, pos: Pos) -> &mut Node {
        self.touch(pos);
        self.edit_unnoted(pos)
    }

    #[inline(always)]
    pub fn edit_unnoted(&mut self, pos: Pos) -> &mut Node {
        &mut self.nodes[pos as usize]
    }

    #[inline]
    pub fn name(&self, pos: Pos) -> &Name {
        &self.names[self[pos].name]
    }

    pub fn replace_name(&mut self, pos: Pos, mut name: Name) -> Name {
        self.forget_directory(self[pos].links.parent);
        let before = self.name(pos).clone();
        self.names.remove(self[pos].name);
        self.edit(pos).name = self.names.add(&mut name);
        before
    }

    #[inline(always)]
    pub fn first_transient(&self, pos: Pos) -> Pos {
        self.first_transients.get(pos as usize).copied().unwrap_or(NOWHERE)
    }
}

impl Index<Pos> for Tree {
    type Output = Node;

    #[inline(always)]
    fn index(&self, pos: Pos) -> &Node {
        &self.nodes[pos as usize]
    }
}
