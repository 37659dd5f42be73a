//! Unpacks a [`GameObject`] into the tree.

use std::mem::{replace, take};

use super::World;
use super::change::{Change, Edit};
use crate::error::Result;
use crate::id::ObjectId;
use crate::name::Name;
use crate::need::Call;
use crate::object::{Arrival, GameObject};
use crate::tree::{Place, Pos};

impl World {
    pub(super) fn stage_spawn(
        &mut self,
        change: &mut Change,
        place: Place,
        mut object: GameObject,
        reserved: Option<ObjectId>,
        call: Call,
    ) -> Result<ObjectId> {
        let top = self.add_node(change, place.parent, &mut object, reserved);
        self.edit(change, Edit::Place(top, place));
        #[cfg(feature = "state")]
        let mut templates = Vec::new();

        // The path from the top, without recursion. `siblings` is the part of it being worked on.
        let (mut outer, mut siblings) =
            (smallvec::SmallVec::<[_; 4]>::new(), (top, Vec::new().into_iter()));
        let mut pos = top;
        'objects: loop {
            while let Some(arrival) = object.values.take() {
                let serial = self.take_serials(1);
                self.add_member(change, pos, arrival, serial, call)?;
            }
            #[cfg(feature = "state")]
            templates
                .extend(object.template.take().map(|template| (change.born.len() - 1, template)));
            if !object.children.is_empty() {
                outer.push(replace(&mut siblings, (pos, take(&mut object.children).into_iter())));
            }
            object = loop {
                if let Some(next) = siblings.1.next() {
                    break next;
                }
                let Some(rest) = outer.pop() else { break 'objects };
                siblings = rest;
            };
            pos = self.add_node(change, siblings.0, &mut object, None);
            self.tree.link(pos, Place::last_under(siblings.0));
        }

        #[cfg(feature = "state")]
        for (first, template) in templates {
            self.fill_template(change, first, *template, call)?;
        }
        Ok(self.tree[top].id)
    }

    #[inline]
    fn add_node(
        &mut self,
        change: &mut Change,
        parent: Pos,
        object: &mut GameObject,
        reserved: Option<ObjectId>,
    ) -> Pos {
        let parent = &self.tree[parent];
        let id = reserved.unwrap_or_else(|| {
            self.tree.reserve_id(object.is_transient || parent.id.is_transient())
        });
        let effective = object.switches | parent.effective;
        let pos = self.tree.insert(
            id,
            replace(&mut object.name, Name::EMPTY),
            object.switches,
            effective,
        );
        change.born.push(pos);
        pos
    }

    /// Adds the newest value of a new object. That needs no edit, as undoing removes the whole node.
    #[inline]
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
        template: crate::object::Template,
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
