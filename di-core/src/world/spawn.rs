//! Unpacks a [`GameObject`] into the tree.

use super::World;
use super::change::Change;
use crate::blueprint::Blueprint;
use crate::error::Result;
use crate::id::ObjectId;
use crate::need::Call;
use crate::tree::{Place, Pos};
use crate::values::Arrival;

impl World {
    pub(super) fn stage_spawn(
        &mut self,
        change: &mut Change,
        place: Place,
        mut object: Box<Blueprint>,
        reserved: Option<ObjectId>,
        call: Call,
    ) -> Result<ObjectId> {
        let top = self.add_node(change, place.parent, &mut object, reserved);
        self.stage_place(change, top, place);
        #[cfg(feature = "state")]
        let mut templates = Vec::new();
        let mut pos = top;
        loop {
            while let Some(arrival) = object.values.take() {
                let serial = self.take_serials(1);
                self.add_member(change, pos, arrival, serial, call)?;
            }
            #[cfg(feature = "state")]
            if let Some(template) = object.template.take() {
                templates.push((change.born.len() - 1, template));
            }
            while let Some(child) = object.children.pop() {
                change.unpacking.push((pos, child));
            }
            object.recycle();
            let parent;
            (parent, object) = match change.unpacking.pop() {
                Some(next) => next,
                None => break,
            };
            pos = self.add_node(change, parent, &mut object, None);
            self.tree.link(pos, Place::last_under(parent));
        }
        #[cfg(feature = "state")]
        for (first, template) in templates {
            self.fill_template(change, first, *template, call)?;
        }
        Ok(self.tree[top].id)
    }

    #[inline(always)]
    fn add_node(
        &mut self,
        change: &mut Change,
        parent: Pos,
        object: &mut Blueprint,
        reserved: Option<ObjectId>,
    ) -> Pos {
        let parent = &self.tree[parent];
        let id = reserved.unwrap_or_else(|| {
            self.tree.reserve_id(object.is_transient || parent.id.is_transient())
        });
        let effective = object.switches | parent.effective;
        let pos =
            self.tree.insert(id, std::mem::take(&mut object.name), object.switches, effective);
        change.born.push(pos);
        pos
    }

    /// Adds the newest value of a new object. That needs no edit, as undoing removes the whole node.
    #[inline(always)]
    pub fn add_member(
        &mut self,
        change: &mut Change,
        pos: Pos,
        arrival: Arrival<'_>,
        serial: u64,
        call: Call,
    ) -> Result<()> {
        let member = self.stage_arrival(change, pos, arrival, serial, call)?;
        self.tree.edit_unnoted(pos).payload.push(member);
        Ok(())
    }

    #[cfg(feature = "state")]
    fn fill_template(
        &mut self,
        change: &mut Change,
        first: usize,
        template: crate::blueprint::Template,
        call: Call,
    ) -> Result<()> {
        use crate::error::{Error, ErrorKind};
        let nodes = change.born[first..][..template.objects].to_vec();
        let ids: Vec<ObjectId> = nodes.iter().map(|&pos| self.tree[pos].id).collect();
        let (mut values, owners) = (template.fill)(&ids).map_err(|cause| {
            let text =
                format!("the copy at {} could not be made: {cause}", self.tree.path(nodes[0]));
            Error::new(ErrorKind::Constructor, text).note(call).caused_by(cause)
        })?;
        for owner in owners {
            let arrival = values.take().expect("each owner has a value");
            let serial = self.take_serials(1);
            self.add_member(change, nodes[owner], arrival, serial, call)?;
        }
        Ok(())
    }
}
