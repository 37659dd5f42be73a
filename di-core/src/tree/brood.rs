//! Adds children to a parent that is as new as all its children are.
//!
//! That is quicker than to link each: snapshots have taken note of them already, and nobody has
//! searched them.

use super::arena::Vacancies;
use super::members::INLINE;
use super::{Links, NOWHERE, Pos, Switches, Tree};
use crate::id::ObjectId;
use crate::name::Name;
use crate::store::Members;

/// What the node of a new child holds, but for its name.
#[derive(Clone, Copy)]
struct Child {
    id: ObjectId,
    parent: Pos,
    prev: Pos,
    switches: [Switches; 2],
    members: [Members; INLINE],
    member_count: u8,
}

/// Returns the next vacant place, to which the last child is linked too.
#[inline(never)]
fn fill<'a>(
    mut vacancies: Vacancies<'_>,
    first: &Child,
    names: impl Iterator<Item = &'a mut Name>,
    places: &mut [Pos],
) -> Pos {
    let mut child = *first;
    for (place, name) in places.iter_mut().zip(names) {
        let (pos, node, next) = vacancies.fill(child.id, name);
        node.links = Links { parent: child.parent, first_child: NOWHERE, next, prev: child.prev };
        [node.own, node.effective] = child.switches;
        node.members = child.members.each_mut().map(Members::take_first);
        node.member_count = child.member_count;
        (*place, child.prev, child.id.0) = (pos, pos, child.id.0 + 1);
    }
    vacancies.next
}

impl Tree {
    /// Adds a child for each name, of which there is at least one, and lists them in `born`. They get
    /// the next ids. Each gets the next one of each of `members`.
    #[inline(always)]
    pub fn add_brood<'a>(
        &mut self,
        parent: Pos,
        (own, is_transient): (Switches, bool),
        names: impl ExactSizeIterator<Item = &'a mut Name>,
        members: &[Members],
        born: &mut Vec<Pos>,
    ) {
        let (above, start, len) = (&self[parent], born.len(), names.len());
        let eldest = if is_transient { above.first_transient } else { above.links.first_child };
        let elder = if eldest == NOWHERE { NOWHERE } else { self[eldest].links.prev };
        let first = Child {
            id: self.next_id(is_transient),
            parent,
            prev: elder,
            switches: [own, own | above.effective],
            members: std::array::from_fn(|index| members.get(index).copied().unwrap_or_default()),
            member_count: members.len().min(INLINE) as u8,
        };
        self.next_ids[usize::from(is_transient)].update(|next| next + len as u64);
        born.extend(std::iter::repeat_n(NOWHERE, len));
        self.vacant = fill(self.reserve(len), &first, names, &mut born[start..]);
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
}
