//! Finds a node by its path.
//!
//! Children are searched one by one, until that has often taken long under one parent. That parent
//! then gets a directory of their names, so only those who search pay for keeping one.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::iter::successors;

use smallvec::SmallVec;

use super::{NOWHERE, Pos, ROOT, Tree};
use crate::name::Name;

/// A search is long if it passes this many siblings.
const LONG: usize = 32;
/// This many long searches cost about as much as making a directory.
const HAS_DIRECTORY: u8 = 8;

/// The children of one parent, by name.
#[derive(Default)]
pub(super) struct Directory(HashMap<Name, Namesakes>);

#[derive(Default)]
struct Namesakes {
    count: u32,
    /// Their places, combined by exclusive or: with one left, it is that one's place.
    places: Pos,
}

impl Directory {
    fn add(&mut self, name: &Name, pos: Pos) {
        let namesakes = self.0.entry(name.clone()).or_default();
        namesakes.count += 1;
        namesakes.places ^= pos;
    }

    fn remove(&mut self, name: &Name, pos: Pos) {
        if let Entry::Occupied(mut entry) = self.0.entry(name.clone()) {
            entry.get_mut().count -= 1;
            entry.get_mut().places ^= pos;
            if entry.get().count == 0 {
                entry.remove();
            }
        }
    }
}

impl Tree {
    /// The first node, depth first, at a path of names from the root.
    pub fn find(&self, path: &str) -> Option<Pos> {
        let names: SmallVec<[Name; 4]> =
            path.split('/').filter(|name| !name.is_empty()).map(Name::new).collect();
        let (mut pos, mut depth, mut dead_end) = (ROOT, 0, None);
        while let Some(name) = names.get(depth) {
            (pos, depth, dead_end) = match self.child_named(pos, name, dead_end) {
                Some(child) => (child, depth + 1, None),
                // Siblings may share a name, so a dead end backs up.
                None => (self.parent(pos)?, depth - 1, Some(pos)),
            };
        }
        Some(pos)
    }

    /// The first child of this name, or the first that follows its namesake `after`.
    fn child_named(&self, parent: Pos, name: &Name, after: Option<Pos>) -> Option<Pos> {
        if self.has_directory(parent) {
            let directories = self.directories.borrow();
            let namesakes = directories[&parent].0.get(name)?;
            if namesakes.count == 1 {
                return after.is_none().then_some(namesakes.places);
            }
        }
        let first = after.map_or_else(|| self.first_child(parent), |pos| self.next_sibling(pos));
        let mut passed = 0;
        let found = successors(first, |&child| self.next_sibling(child))
            .inspect(|_| passed += 1)
            .find(|&child| self.name(child) == name);
        if passed > LONG && !self.has_directory(parent) {
            self.count_long_search(parent);
        }
        found
    }

    #[inline(always)]
    fn has_directory(&self, parent: Pos) -> bool {
        self[parent].long_searches.get() == HAS_DIRECTORY
    }

    fn count_long_search(&self, parent: Pos) {
        self[parent].long_searches.update(|count| count + 1);
        if self.has_directory(parent) {
            let mut directory = Directory::default();
            self.children(parent).for_each(|child| directory.add(self.name(child), child));
            self.directories.borrow_mut().insert(parent, directory);
        }
    }

    #[inline(always)]
    pub(super) fn note_linked(&mut self, parent: Pos, child: Pos) {
        if self.has_directory(parent) {
            self.amend_directory(parent, child, Directory::add);
        }
    }

    #[inline(always)]
    pub(super) fn note_unlinked(&mut self, parent: Pos, child: Pos) {
        if self.has_directory(parent) {
            self.amend_directory(parent, child, Directory::remove);
        }
    }

    #[cold]
    fn amend_directory(&mut self, parent: Pos, child: Pos, amend: fn(&mut Directory, &Name, Pos)) {
        if let Some(directory) = self.directories.get_mut().get_mut(&parent) {
            amend(directory, &self.names[self.nodes[child as usize].name], child);
        }
    }

    /// For a parent that is removed, or whose children change other than one at a time.
    #[inline(always)]
    pub(super) fn forget_directory(&mut self, parent: Pos) {
        if parent != NOWHERE && self[parent].long_searches.take() == HAS_DIRECTORY {
            self.drop_directory(parent);
        }
    }

    #[cold]
    fn drop_directory(&mut self, parent: Pos) {
        self.directories.get_mut().remove(&parent);
    }
}
