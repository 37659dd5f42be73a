//! Hangs nodes under their parents, and takes them off.

use super::{Links, NOWHERE, Place, Pos, Tree};

impl Tree {
    /// Moves a node with its descendants, and returns the place that undoes the move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn relocate(&mut self, pos: Pos, to: Place) -> Place {
        let Links { parent, next, .. } = self[pos].links;
        if parent != NOWHERE {
            self.unlink(pos);
        }
        if to.parent != NOWHERE {
            self.link(pos, to);
        }
        Place { parent, before: next }
    }

    /// The head of the list that a child belongs in.
    #[inline(always)]
    pub(super) fn head(&mut self, parent: Pos, is_transient: bool) -> &mut Pos {
        if is_transient {
            let len = self.first_transients.len().max(parent as usize + 1);
            self.first_transients.resize(len, NOWHERE);
            &mut self.first_transients[parent as usize]
        } else {
            &mut self.edit(parent).links.first_child
        }
    }

    /// Hangs a detached node.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn link(&mut self, pos: Pos, Place { parent, before }: Place) {
        let head = self.head(parent, self[pos].id.is_transient());
        let (first, mut prev, mut follower) = (*head, pos, pos);
        if first == before {
            *head = pos;
        }
        let nodes = &mut self.nodes[..];
        if first != NOWHERE {
            follower = if before == NOWHERE { first } else { before };
            prev = std::mem::replace(&mut nodes[follower as usize].links.prev, pos);
        }
        if first != before {
            nodes[prev as usize].links.next = pos;
        }
        let links = &mut nodes[pos as usize].links;
        (links.parent, links.next, links.prev) = (parent, before, prev);
        self.note_linked(parent, pos);
        self.touch_each(&[pos, prev, follower]);
    }

    #[inline(always)]
    fn unlink(&mut self, pos: Pos) {
        let node = self.edit(pos);
        let (Links { parent, next, prev, first_child }, id) = (node.links, node.id);
        node.links = Links { first_child, ..Links::NONE };
        let head = self.head(parent, id.is_transient());
        let first = *head;
        if first == pos {
            *head = next;
        } else {
            self.edit(prev).links.next = next;
        }
        let follower = if next == NOWHERE { first } else { next };
        if follower != pos {
            self.edit(follower).links.prev = prev;
        }
        self.note_unlinked(parent, pos);
    }

    /// For a restore, which sets the links of the neighbours too.
    #[cfg(feature = "state")]
    pub fn replace_links(&mut self, pos: Pos, links: Links) -> Links {
        let old = std::mem::replace(&mut self.edit(pos).links, links);
        for parent in [pos, old.parent, links.parent] {
            self.forget_directory(parent);
        }
        old
    }
}
