//! Each object's values, in attach order.
//!
//! A node has room for a few. A longer list lies in a side table, whose index takes the place of the
//! first.

use smallvec::SmallVec;

use super::{Node, Pos, Tree};
use crate::store::{Member, Members};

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
        self.members_of(&self[pos])
    }

    #[inline(always)]
    pub(super) fn members_of<'a>(&'a self, node: &'a Node) -> &'a [Member] {
        match node.members.get(..node.member_count as usize) {
            Some(members) => members,
            None => &self.spills.lists[node.members[0].0 as usize],
        }
    }

    /// Gives each of these full nodes the next one of each of `more`.
    pub(super) fn spill_members(&mut self, nodes: &[Pos], more: &[Members]) {
        let mut more = SmallVec::<[Members; 8]>::from_slice(more);
        for &pos in nodes {
            let list = self.spills.list_of(&mut self.nodes[pos as usize]);
            more.iter_mut().for_each(|alike| list.push(alike.take_first()));
        }
    }

    #[inline(always)]
    pub fn members_mut(&mut self, pos: Pos) -> MembersMut<'_> {
        MembersMut { node: &mut self.nodes[pos as usize], spills: &mut self.spills }
    }
}

/// The members of one node, wherever they lie.
pub(crate) struct MembersMut<'a> {
    pub node: &'a mut Node,
    spills: &'a mut Spills,
}

impl MembersMut<'_> {
    #[inline(always)]
    pub fn push(&mut self, member: Member) {
        let count = usize::from(self.node.member_count);
        match self.node.members.get_mut(count) {
            Some(place) => (*place, self.node.member_count) = (member, count as u8 + 1),
            None => self.spills.push(self.node, member),
        }
    }

    pub fn insert(&mut self, index: usize, member: Member) {
        self.push(member);
        self.as_slice()[index..].rotate_right(1);
    }

    pub fn remove(&mut self, index: usize) -> Member {
        let member = self.as_slice()[index];
        self.as_slice()[index..].rotate_left(1);
        match self.node.member_count {
            SPILLED => _ = self.spills.list_of(self.node).pop(),
            _ => self.node.member_count -= 1,
        }
        member
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        if std::mem::take(&mut self.node.member_count) == SPILLED {
            self.spills.vacate(self.node.members[0].0);
        }
    }

    fn as_slice(&mut self) -> &mut [Member] {
        match self.node.member_count {
            SPILLED => self.spills.list_of(self.node),
            count => &mut self.node.members[..count.into()],
        }
    }
}

impl Spills {
    /// The list of a node that is full or has spilled. Its members move there if they have not yet.
    fn list_of(&mut self, node: &mut Node) -> &mut List {
        if node.member_count != SPILLED {
            let index = self.vacant.pop().unwrap_or_else(|| {
                self.lists.push(List::new());
                self.lists.len() as u32 - 1
            });
            self.lists[index as usize].extend_from_slice(&node.members);
            (node.members[0], node.member_count) = (Member(index), SPILLED);
        }
        &mut self.lists[node.members[0].0 as usize]
    }

    #[cold]
    fn push(&mut self, node: &mut Node, member: Member) {
        self.list_of(node).push(member);
    }

    fn vacate(&mut self, index: u32) {
        self.lists[index as usize].clear();
        self.vacant.push(index);
    }
}
