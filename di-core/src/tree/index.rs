//! Finds a node by its id: a hash table whose chains run through the nodes.
//!
//! Ids only count up, so an array indexed by id would grow for ever, and a general hash map would
//! scatter neighbours and cost a cache miss for each spawn.

use super::{NOWHERE, Pos, Tree};
use crate::id::ObjectId;

impl Tree {
    #[inline]
    pub fn position(&self, id: ObjectId) -> Option<Pos> {
        let mut pos = self.buckets[self.bucket(id)];
        loop {
            let node = self.nodes.get(pos as usize)?;
            if node.id == id {
                return Some(pos);
            }
            pos = node.chain;
        }
    }

    /// Ids count through the buckets, so those of one lap never collide. Each lap starts at a
    /// scattered place, so those that are a regular distance apart seldom do.
    #[inline(always)]
    pub(super) fn bucket(&self, id: ObjectId) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let lap = id.0 >> self.bucket_bits;
        let start = lap.wrapping_mul(GOLDEN_RATIO).rotate_left(self.bucket_bits);
        id.0.wrapping_add(start) as usize & (self.buckets.len() - 1)
    }

    /// Takes out the node that had this id, and whose chain went on to `after`.
    #[inline]
    pub(super) fn unindex(&mut self, id: ObjectId, pos: Pos, after: Pos) {
        let bucket = self.bucket(id);
        let mut before = self.buckets[bucket];
        if before == pos {
            self.buckets[bucket] = after;
            return;
        }
        while self[before].chain != pos {
            before = self[before].chain;
        }
        self.nodes[before as usize].chain = after;
    }

    pub(super) fn make_room_in_index(&mut self, nodes: usize) {
        if nodes > self.buckets.len() {
            self.buckets = vec![NOWHERE; nodes.next_power_of_two()];
            self.bucket_bits = self.buckets.len().ilog2();
            for pos in 0..self.nodes.len() {
                let id = self.nodes[pos].id;
                if id != ObjectId::NONE {
                    let bucket = self.bucket(id);
                    self.nodes[pos].chain =
                        std::mem::replace(&mut self.buckets[bucket], pos as Pos);
                }
            }
        }
    }
}
