//! Unpacks a [`GameObject`] into the tree.

use super::World;
use super::change::{Change, Placed};
use crate::blueprint::Blueprint;
use crate::error::Result;
use crate::id::ObjectId;
use crate::ledger::Record;
use crate::need::Call;
use crate::object::GameObject;
use crate::tree::{Place, Pos};
use crate::values::Values;

impl World {
    #[inline(always)]
    pub fn stage_spawn(
        &mut self,
        change: &mut Change,
        parent: ObjectId,
        object: GameObject,
        reserved: Option<ObjectId>,
        call: Call,
    ) -> Result<ObjectId> {
        self.unpack(
            change,
            Place::last_under(self.position(parent, call)?),
            object.0,
            reserved,
            call,
        )
    }

    pub(super) fn unpack(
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
            self.add_members(change, pos, &mut object.values, call)?;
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
        if !templates.is_empty() {
            templates.into_iter().try_for_each(|(first, template)| {
                self.fill_template(change, first, *template, call)
            })?;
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

    /// Gives a new object its values.
    #[inline(always)]
    pub fn add_members(
        &mut self,
        change: &mut Change,
        pos: Pos,
        values: &mut Values,
        call: Call,
    ) -> Result<()> {
        self.add_usual_members(change, pos, values);
        while let Some(arrival) = values.take() {
            self.add_member(change, pos, arrival, None, call)?;
        }
        Ok(())
    }

    /// Does what [`add_member`](Self::add_member) does, in a tighter loop, for as long as the values
    /// are unnamed and of types that have lately been added and are not managers.
    #[inline(never)]
    fn add_usual_members(&mut self, change: &mut Change, pos: Pos, values: &mut Values) {
        let owner = self.tree[pos].id;
        while let Some(id) = values.next_unnamed().and_then(|ty| self.recent_columns.get(ty))
            && let Some(value) = values.take_loose()
        {
            let (column, serial) = (&mut self.columns[usize::from(id)], self.next_serial);
            self.next_serial += 1;
            let member = column.insert(&mut self.store, value, Record { owner, serial }, false);
            self.tree.push_member(pos, member);
            change.note_arrival(column, Placed { pos, member });
        }
        if self.tree[pos].effective != 0 {
            self.switch_values(pos);
        }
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
            self.add_member(change, nodes[owner], arrival, None, call)?;
        }
        Ok(())
    }
}
