//! Unpacks a [`GameObject`] into the tree.

use super::World;
use super::change::Change;
use crate::blueprint::{Blueprint, Spares};
use crate::error::Result;
use crate::id::ObjectId;
use crate::need::Call;
use crate::object::GameObject;
use crate::tree::Place;

impl World {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stage_spawn(
        &mut self,
        change: &mut Change,
        parent: ObjectId,
        object: GameObject,
        reserved: Option<ObjectId>,
        call: Call,
    ) -> Result<ObjectId> {
        let place = Place::last_under(self.position(parent, call)?);
        self.unpack(change, place, object.0, reserved, call)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn unpack(
        &mut self,
        change: &mut Change,
        place: Place,
        mut object: Box<Blueprint>,
        reserved: Option<ObjectId>,
        call: Call,
    ) -> Result<ObjectId> {
        let (id, pos) = self.add_node(change, place.parent, &mut object, reserved);
        self.stage_first_place(change, pos, place);
        if let Err(error) = self.add_members(change, pos, &mut object.values, call) {
            change.unspawned.push(object);
            return Err(error);
        }
        if object.is_leaf() {
            Spares::lent().keep(object);
        } else {
            self.unpack_below(change, object, call)?;
        }
        Ok(id)
    }

    /// Adds the descendants of the object that was born last, depth first.
    fn unpack_below(
        &mut self,
        change: &mut Change,
        mut parent: Box<Blueprint>,
        call: Call,
    ) -> Result<()> {
        #[cfg(feature = "state")]
        let mut templates = Vec::new();
        let mut spares = Spares::lent();
        'descend: loop {
            let mut pos = change.born[change.born.len() - 1];
            #[cfg(feature = "state")]
            if let Some(template) = parent.template.take() {
                templates.push((change.born.len() - 1, template));
            }
            parent.children.reverse();
            loop {
                if parent.children.is_empty() {
                    let above = parent.link.take();
                    spares.keep_parent(parent);
                    let Some(above) = above else { break 'descend };
                    (parent, pos) = (above, self.tree[pos].links.parent);
                    continue;
                }
                let count = match self.add_last(change, pos, &mut parent.children, call) {
                    Ok(count) => count,
                    Err(error) => {
                        change.unspawned.push(parent);
                        return Err(error);
                    }
                };
                if let Some(child) = parent.children.pop_if(|child| !child.is_leaf()) {
                    let above = std::mem::replace(&mut parent, child);
                    parent.link = Some(above);
                    continue 'descend;
                }
                let rest = parent.children.len() - count;
                spares.keep_each(parent.children.drain(rest..));
            }
        }
        #[cfg(feature = "state")]
        for (first, template) in templates {
            self.fill_template(change, first, *template, call)?;
        }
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
            self.stage_value(change, (nodes[owner], true), arrival, None, call)?;
        }
        Ok(())
    }
}
