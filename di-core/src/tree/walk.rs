//! Ways through the tree. None recurses, so any depth is safe.

use std::iter::successors;

use super::{NOWHERE, Node, Pos, ROOT, Tree};
use crate::name::Path;

#[inline(always)]
fn some(pos: Pos) -> Option<Pos> {
    if pos == NOWHERE { None } else { Some(pos) }
}

impl Tree {
    #[inline(always)]
    pub fn parent(&self, pos: Pos) -> Option<Pos> {
        some(self[pos].links.parent)
    }

    /// The node, then each ancestor.
    pub fn upwards(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        successors(Some(pos), |&pos| self.parent(pos))
    }

    #[inline]
    pub(super) fn first_child(&self, pos: Pos) -> Option<Pos> {
        some(self[pos].links.first_child).or_else(|| some(self.first_transient(pos)))
    }

    #[inline]
    pub(super) fn next_sibling(&self, pos: Pos) -> Option<Pos> {
        let node = &self[pos];
        match some(node.links.next) {
            None if !node.id.is_transient() => some(self.first_transient(self.parent(pos)?)),
            next => next,
        }
    }

    /// Saved children in their order, then transient ones.
    pub fn children(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        successors(self.first_child(pos), |&child| self.next_sibling(child))
    }

    /// The step after `pos` in a depth-first walk of the subtree of `top`.
    #[inline]
    pub fn step(&self, top: Pos, mut pos: Pos, descend: bool) -> Option<Pos> {
        if descend && let Some(child) = self.first_child(pos) {
            return Some(child);
        }
        while pos != top {
            match self.next_sibling(pos) {
                None => pos = self[pos].links.parent,
                sibling => return sibling,
            }
        }
        None
    }

    /// Lists a *row*: `first` and the siblings that follow it in a walk, for as long as each has the members
    /// right after its elder's. Returns the last, and their number.
    #[inline(always)]
    pub fn list_row(&self, first: Pos, list: &mut Vec<Pos>) -> (Pos, u32) {
        let (nodes, mut node) = (&self.nodes[..], &self[first]);
        let (members, mut last, mut len) = (self.members_of(node), first, 1);
        loop {
            list.push(last);
            let follows = |next: &&Node| {
                let others = self.members_of(next);
                node.links.first_child & self.first_transient(last) == NOWHERE
                    && others.len() == members.len()
                    && (0..members.len()).all(|index| others[index] == members[index].after(len))
            };
            let Some(next) = nodes.get(node.links.next as usize).filter(follows) else {
                return (last, len);
            };
            (last, node, len) = (node.links.next, next, len + 1);
        }
    }

    /// The node and its descendants, parents first.
    #[inline]
    pub fn subtree(&self, top: Pos) -> impl Iterator<Item = Pos> {
        successors(Some(top), move |&pos| self.step(top, pos, true))
    }

    /// Whether `pos` is `top` or lies below it.
    pub fn contains(&self, top: Pos, pos: Pos) -> bool {
        // A node is no deeper below `top` than that subtree is large, which bounds the climb.
        self.upwards(pos).zip(self.subtree(top)).any(|(ancestor, _)| ancestor == top)
    }

    /// The path that messages show.
    pub fn path(&self, pos: Pos) -> Path {
        Path::new(self.upwards(pos).take_while(|&pos| pos != ROOT).map(|pos| self.name(pos)))
    }
}
