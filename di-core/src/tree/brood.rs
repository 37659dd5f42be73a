//! Adds children to a parent that is as new as all its children are.
//!
//! That is quicker than to link each: snapshots have taken note of them already, and nobody has
//! searched them.

use super::{Links, NOWHERE, Pos, Switches, Tree};
use crate::name::Name;

/// The end of a list of children, to which more with the same switches are being added.
#[must_use = "the list is whole only when this is closed"]
pub(crate) struct Brood {
    parent: Pos,
    first: Pos,
    last: Pos,
    own: Switches,
    effective: Switches,
    is_transient: bool,
}

impl Tree {
    /// Adds a child, and returns its place and the brood that it starts.
    #[inline(always)]
    pub fn start_brood(
        &mut self,
        parent: Pos,
        name: &mut Name,
        (own, is_transient): (Switches, bool),
    ) -> (Pos, Brood) {
        let above = &self[parent];
        let (is_transient, effective) =
            (is_transient | above.id.is_transient(), own | above.effective);
        let first = if is_transient { above.first_transient } else { above.links.first_child };
        let last = if first == NOWHERE { NOWHERE } else { self[first].links.prev };
        let mut brood = Brood { parent, first, last, own, effective, is_transient };
        let pos = self.add_to_brood(&mut brood, name);
        if first == NOWHERE {
            (*self.head(parent, is_transient), brood.first) = (pos, pos);
        }
        (pos, brood)
    }

    /// The ids in a brood are consecutive.
    #[inline(always)]
    pub fn add_to_brood(&mut self, brood: &mut Brood, name: &mut Name) -> Pos {
        let (id, prev) = (self.reserve_id(brood.is_transient), brood.last);
        let links = Links { parent: brood.parent, prev, ..Links::NONE };
        brood.last = self.occupy(id, name, [brood.own, brood.effective], links);
        if let Some(before) = self.nodes.get_mut(prev as usize) {
            before.links.next = brood.last;
        }
        brood.last
    }

    #[inline(always)]
    pub fn close_brood(&mut self, brood: Brood) {
        self.edit_unnoted(brood.first).links.prev = brood.last;
    }
}
