//! Adds children to a parent that is as new as all its children are.
//!
//! That is quicker than to link each: snapshots have taken note of them already, and nobody has
//! searched them.

use super::members::INLINE;
use super::{Links, NOWHERE, Pos, Switches, Tree};
use crate::id::ObjectId;
use crate::name::Name;
use crate::store::Member;

impl Tree {
    /// Adds a child for each name, of which there is at least one, and lists them in `born`. They get
    /// the next ids. The first gets `members`, and each other those [after](Member::after) its elder's.
    #[inline(always)]
    pub fn add_brood<'a>(
        &mut self,
        parent: Pos,
        (own, is_transient): (Switches, bool),
        names: impl ExactSizeIterator<Item = &'a mut Name>,
        members: &[Member],
        born: &mut Vec<Pos>,
    ) {
        let (above, start, len) = (&self[parent], born.len(), names.len());
        let switches = [own, own | above.effective];
        let eldest = if is_transient { above.first_transient } else { above.links.first_child };
        let elder = if eldest == NOWHERE { NOWHERE } else { self[eldest].links.prev };
        let inline: [Member; INLINE] =
            std::array::from_fn(|index| members.get(index).copied().unwrap_or_default());
        let (id, mut prev) = (self.next_id(is_transient), elder);
        self.next_ids[usize::from(is_transient)].set(id.0 + len as u64);
        self.reserve(len);
        born.extend(names.zip(0..u32::MAX).map(|(name, index)| {
            let (pos, node) = self.occupy(ObjectId(id.0 + u64::from(index)), name, switches);
            node.links = Links { parent, prev, first_child: NOWHERE, ..node.links };
            node.members = inline.map(|member| member.after(index));
            node.member_count = members.len().min(INLINE) as u8;
            prev = pos;
            pos
        }));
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
