//! Each object's values, in attach order.
//!
//! A node has room for a few, and stays the size of a cache line. A longer list lies in a side
//! table, whose index takes the place of the first.

use smallvec::SmallVec;

use super::{Pos, Tree};
use crate::store::Member;

pub(super) const INLINE: usize = 3;
/// The count of a node whose members are in the side table.
const SPILLED: u8 = u8::MAX;

type List = SmallVec<[Member; 8]>;

#[derive(Default)]
pub(super) struct Spills {
    lists: Vec<List>,
    vacant: Vec<u32>,
}

impl Tree {
    #[inline(always)]
    pub fn members(&self, pos: Pos) -> &[Member] {
        let node = &self[pos];
        match node.members.get(..node.member_count as usize) {
            Some(members) => members,
            None => &self.spills.lists[node.members[0].0 as usize],
        }
    }

    #[inline(always)]
    pub fn push_member(&mut self, pos: Pos, member: Member) {
        let node = self.edit_unnoted(pos);
        match node.members.get_mut(node.member_count as usize) {
            Some(place) => (*place, node.member_count) = (member, node.member_count + 1),
            None => self.spill(pos).push(member),
        }
    }

    #[inline(always)]
    pub fn pop_member(&mut self, pos: Pos) -> Option<Member> {
        let node = self.edit_unnoted(pos);
        if let Some(&member) = node.members.get((node.member_count as usize).wrapping_sub(1)) {
            node.member_count -= 1;
            return Some(member);
        }
        if node.member_count == 0 { None } else { self.pop_spilled(pos) }
    }

    pub fn insert_member(&mut self, pos: Pos, index: usize, member: Member) {
        self.push_member(pos, member);
        self.members_mut(pos)[index..].rotate_right(1);
    }

    pub fn remove_member(&mut self, pos: Pos, index: usize) -> Option<Member> {
        self.members_mut(pos)[index..].rotate_left(1);
        self.pop_member(pos)
    }

    fn members_mut(&mut self, pos: Pos) -> &mut [Member] {
        match self[pos].member_count {
            SPILLED => self.spill(pos),
            count => &mut self.edit_unnoted(pos).members[..count.into()],
        }
    }

    /// The node's list in the side table, to which its members move if they are not there yet.
    fn spill(&mut self, pos: Pos) -> &mut List {
        let (node, Spills { lists, vacant }) = (&mut self.nodes[pos as usize], &mut self.spills);
        if node.member_count != SPILLED {
            let index = vacant.pop().unwrap_or_else(|| {
                lists.push(List::new());
                lists.len() as u32 - 1
            });
            lists[index as usize].extend_from_slice(&node.members);
            (node.members[0], node.member_count) = (Member(index), SPILLED);
        }
        &mut lists[node.members[0].0 as usize]
    }

    /// A list that becomes empty leaves the side table.
    fn pop_spilled(&mut self, pos: Pos) -> Option<Member> {
        let (node, Spills { lists, vacant }) = (&mut self.nodes[pos as usize], &mut self.spills);
        let Member(index) = node.members[0];
        let member = lists[index as usize].pop();
        if lists[index as usize].is_empty() {
            vacant.push(index);
            node.member_count = 0;
        }
        member
    }
}
