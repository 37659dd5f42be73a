//! Fills and vacates the places of nodes.

use std::cell::Cell;
use std::mem;

use super::index::{bucket, bypass};
use super::names::NameId;
use super::{Links, NOWHERE, Node, Pos, Switches, Tree};
use crate::id::ObjectId;
use crate::name::Name;

/// The vacant places, of which enough are [reserved](Tree::reserve).
pub(super) struct Vacancies<'a> {
    pub nodes: &'a mut [Node],
    pub buckets: &'a mut [Pos],
    pub next: Pos,
}

impl Vacancies<'_> {
    /// Gives the next place an id, which has this bucket, and a name. Returns it, and the one that is
    /// next now.
    #[inline(always)]
    pub fn fill(&mut self, id: ObjectId, bucket: usize, name: NameId) -> (Pos, &mut Node, Pos) {
        let pos = self.next;
        let node = &mut self.nodes[pos as usize];
        self.next = mem::replace(&mut node.chain, mem::replace(&mut self.buckets[bucket], pos));
        (node.id, node.name) = (id, name);
        (pos, node, self.next)
    }
}

impl Tree {
    /// Adds a detached node. The id must be free. It takes the name, and leaves a short one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn insert(
        &mut self,
        id: ObjectId,
        name: &mut Name,
        own: Switches,
        effective: Switches,
    ) -> Pos {
        let name = self.names.add(name);
        let vacancies = &mut self.reserve(1);
        let (pos, node, next) = vacancies.fill(id, bucket(id, vacancies.buckets), name);
        (node.links, node.own, node.effective) = (Links::NONE, own, effective);
        self.vacant = next;
        self.touch(pos);
        pos
    }

    /// The caller fills this many places, touches them, and sets `vacant` to the next.
    #[inline(always)]
    pub(super) fn reserve(&mut self, places: usize) -> Vacancies<'_> {
        self.occupied += places;
        while self.occupied > self.nodes.len() {
            self.grow();
        }
        Vacancies { nodes: &mut self.nodes, buckets: &mut self.buckets, next: self.vacant }
    }

    /// Adds vacant places, to be filled after the few that there are.
    #[cold]
    fn grow(&mut self) {
        const BATCH: usize = 64;
        let (start, end) = (self.nodes.len(), self.nodes.len() + BATCH);
        assert!(end < NOWHERE as usize, "an engine holds fewer than 2^32 objects");
        self.make_room_in_index(end);
        if end > self.nodes.capacity() {
            // Nodes are most of an engine's memory, so doubling would waste too much.
            self.nodes.reserve_exact(BATCH + start / 4);
        }
        let (mut last, mut next) = (NOWHERE, self.vacant);
        while next != NOWHERE {
            (last, next) = (next, self[next].chain);
        }
        let link =
            self.nodes.get_mut(last as usize).map_or(&mut self.vacant, |last| &mut last.chain);
        *link = start as Pos;
        self.nodes.extend((start + 1..end + 1).map(|next| Node {
            id: ObjectId::NONE,
            links: Links::NONE,
            chain: next as Pos,
            name: NameId::default(),
            own: 0,
            effective: 0,
            long_searches: Cell::new(0),
            member_count: 0,
            members: Default::default(),
        }));
        self.nodes[end - 1].chain = NOWHERE;
    }

    /// Vacates nodes that nothing in the tree links to. They are reused in the reverse, so what was
    /// one sweep through memory is one again.
    #[inline(always)]
    pub fn remove(&mut self, dead: &[Pos]) {
        let (nodes, buckets) = (&mut self.nodes[..], &mut self.buckets[..]);
        let (mut vacant, mut has_extras) = (self.vacant, false);
        for &pos in dead {
            let node = &mut nodes[pos as usize];
            let first = &mut buckets[bucket(mem::take(&mut node.id), buckets)];
            let after = mem::replace(&mut node.chain, mem::replace(&mut vacant, pos));
            self.names.remove(node.name);
            if let Some(head) = self.first_transients.get_mut(pos as usize) {
                *head = NOWHERE;
            }
            if node.has_extras() {
                crate::hint::rare();
                has_extras = true;
            } else {
                node.member_count = 0;
            }
            if *first == pos { *first = after } else { bypass(nodes, *first, pos, after) }
        }
        (self.vacant, self.occupied) = (vacant, self.occupied - dead.len());
        self.touch_each(dead);
        if has_extras {
            self.drop_extras(dead);
        }
    }

    #[inline(never)]
    fn drop_extras(&mut self, dead: &[Pos]) {
        for &pos in dead {
            self.members_mut(pos).clear();
            self.forget_directory(pos);
        }
    }
}
