//! Finds a node by its id: a hash table whose chains run through the nodes.
//!
//! Ids only count up, so an array indexed by id would grow for ever, and a general hash map would
//! scatter neighbours and cost a cache miss for each spawn.

use super::{NOWHERE, Node, Pos, Tree};
use crate::id::{GOLDEN_RATIO, ObjectId};

/// The bucket of an id, among a number of them that is a power of two.
///
/// Ids count through the buckets, so those of one lap never collide. Each lap starts at a scattered
/// place, so those that are a regular distance apart seldom do.
#[inline(always)]
pub(super) fn bucket(id: ObjectId, buckets: &[Pos]) -> usize {
    let bits = buckets.len().trailing_zeros() % u64::BITS;
    let start = (id.0 >> bits).wrapping_mul(GOLDEN_RATIO).rotate_left(bits);
    id.0.wrapping_add(start) as usize & (buckets.len() - 1)
}

/// The bucket of an id, given that of the one before it.
#[inline(always)]
pub(super) fn next_bucket(id: ObjectId, before: usize, buckets: &[Pos]) -> usize {
    let mask = buckets.len() - 1;
    if id.0 as usize & mask == 0 {
        crate::hint::rare();
        return bucket(id, buckets);
    }
    (before + 1) & mask
}

/// Makes the chain that starts at `first` go on to `after` in place of `pos`.
#[cold]
pub(super) fn bypass(nodes: &mut [Node], mut first: Pos, pos: Pos, after: Pos) {
    while nodes[first as usize].chain != pos {
        first = nodes[first as usize].chain;
    }
    nodes[first as usize].chain = after;
}

impl Tree {
    #[inline]
    pub fn position(&self, id: ObjectId) -> Option<Pos> {
        let mut pos = self.buckets[bucket(id, &self.buckets)];
        loop {
            let node = self.nodes.get(pos as usize)?;
            if node.id == id {
                return Some(pos);
            }
            pos = node.chain;
        }
    }

    pub(super) fn make_room_in_index(&mut self, nodes: usize) {
        if nodes > self.buckets.len() {
            self.buckets = vec![NOWHERE; nodes.next_power_of_two()];
            for (node, pos) in self.nodes.iter_mut().zip(0..) {
                if node.id != ObjectId::NONE {
                    let bucket = bucket(node.id, &self.buckets);
                    node.chain = std::mem::replace(&mut self.buckets[bucket], pos);
                }
            }
        }
    }
}
