//! Adds children to a parent that is as new as all its children are.
//!
//! That is quicker than to link each: snapshots have taken note of them already, and nobody has
//! searched them.

use super::arena::Vacancies;
use super::index::{bucket, next_bucket};
use super::members::INLINE;
use super::names::NameId;
use super::{Links, NOWHERE, Node, Pos, Switches, Tree};
use crate::id::ObjectId;
use crate::ledger::is_row;
use crate::name::Name;
use crate::store::Members;

/// What the node of a new child holds.
#[derive(Clone, Copy)]
struct Child {
    id: ObjectId,
    name: NameId,
    parent: Pos,
    prev: Pos,
    switches: [Switches; 2],
    members: [Members; INLINE],
    member_count: u8,
}

/// Returns the next vacant place, to which the last child is linked too. The vacancies come in parts,
/// so that the compiler knows that the two lists do not overlap.
#[inline(never)]
fn fill<const ARE_ROWS: bool>(
    nodes: &mut [Node],
    buckets: &mut [Pos],
    next: Pos,
    first: &Child,
    places: &mut [Pos],
) -> Pos {
    let (mut child, mut bucket) = (*first, bucket(first.id, buckets));
    let mut vacancies = Vacancies { nodes, buckets, next };
    let firsts = child.members.map(Members::first);
    for (count, place) in (0..).zip(places) {
        let (pos, node, next) = vacancies.fill(child.id, bucket, child.name);
        node.links = Links { parent: child.parent, first_child: NOWHERE, next, prev: child.prev };
        [node.own, node.effective] = child.switches;
        node.members = match ARE_ROWS {
            true => firsts.map(|first| first.after(count)),
            false => child.members.each_mut().map(Members::take_first),
        };
        node.member_count = child.member_count;
        (*place, child.prev, child.id.0) = (pos, pos, child.id.0 + 1);
        bucket = next_bucket(child.id, bucket, vacancies.buckets);
    }
    vacancies.next
}

impl Tree {
    /// Adds a child for each name, of which there is at least one, and lists them in `born`. They get
    /// the next ids. Each gets the next one of each of `members`. Short names are left behind.
    #[inline(always)]
    pub fn add_brood<'a>(
        &mut self,
        parent: Pos,
        (own, is_transient): (Switches, bool),
        mut names: impl ExactSizeIterator<Item = &'a mut Name>,
        members: &[Members],
        born: &mut Vec<Pos>,
    ) {
        let (start, len) = (born.len(), names.len());
        let name = self.names.add(names.next().expect("a brood has a child"));
        let above = &self[parent];
        let eldest =
            if is_transient { self.first_transient(parent) } else { above.links.first_child };
        let elder = if eldest == NOWHERE { NOWHERE } else { self[eldest].links.prev };
        let first = Child {
            id: self.next_id(is_transient),
            name,
            parent,
            prev: elder,
            switches: [own, own | above.effective],
            members: std::array::from_fn(|index| members.get(index).copied().unwrap_or_default()),
            member_count: members.len().min(INLINE) as u8,
        };
        self.next_ids[usize::from(is_transient)].update(|next| next + len as u64);
        born.extend(std::iter::repeat_n(NOWHERE, len));
        let Vacancies { nodes, buckets, next } = self.reserve(len);
        let are_rows = first.members.iter().all(|alike| is_row(alike.slots));
        let fill = if are_rows { fill::<true> } else { fill::<false> };
        self.vacant = fill(nodes, buckets, next, &first, &mut born[start..]);
        self.name_followers(name, names, &born[start + 1..]);
        self.touch_each(&born[start..]);
        let prev = born[born.len() - 1];
        self.edit_unnoted(prev).links.next = NOWHERE;
        if eldest == NOWHERE {
            *self.head(parent, is_transient) = born[start];
        } else {
            self.edit_unnoted(elder).links.next = born[start];
        }
        self.edit_unnoted(if eldest == NOWHERE { born[start] } else { eldest }).links.prev = prev;
        if members.len() > INLINE {
            self.spill_members(&born[start..], &members[INLINE..]);
        }
    }

    /// Each of `nodes` has the name `first` so far, uncounted. Mostly that is its own.
    #[inline(always)]
    fn name_followers<'a>(
        &mut self,
        first: NameId,
        mut names: impl ExactSizeIterator<Item = &'a mut Name>,
        nodes: &[Pos],
    ) {
        let other = match &self.names[first] {
            Name::Short(usual) => {
                let key = usual.key();
                // `find` would not be inlined.
                loop {
                    match names.next() {
                        Some(Name::Short(name)) if name.key() == key => {}
                        other => break other,
                    }
                }
            }
            Name::Long(_) => names.next(),
        };
        let namesakes = nodes.len() - names.len() - usize::from(other.is_some());
        self.names.add_users(first, namesakes);
        if let Some(other) = other {
            self.name_each(std::iter::once(other).chain(names), &nodes[namesakes..]);
        }
    }

    #[inline(never)]
    fn name_each<'a>(&mut self, names: impl Iterator<Item = &'a mut Name>, nodes: &[Pos]) {
        for (name, &pos) in names.zip(nodes) {
            self.edit_unnoted(pos).name = self.names.add(name);
        }
    }
}
