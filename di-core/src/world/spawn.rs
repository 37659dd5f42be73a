//! Unpacks a [`GameObject`] into the tree.

use super::World;
use super::change::{Change, Placed};
use crate::blueprint::{Blueprint, Spares};
use crate::error::Result;
use crate::id::ObjectId;
use crate::ledger::Record;
use crate::need::Call;
use crate::object::GameObject;
use crate::store::Member;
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
        let (top, id) = self.add_node(change, place.parent, &mut object, reserved);
        self.stage_place(change, top, place);
        #[cfg(feature = "state")]
        let mut templates = Vec::new();
        let (mut pos, mut spares) = (top, Spares::lent());
        loop {
            self.add_members(change, pos, &mut object.values, call)?;
            #[cfg(feature = "state")]
            if object.template.is_some() {
                templates
                    .extend(object.template.take().map(|found| (change.born.len() - 1, found)));
            }
            if object.children.is_empty() {
                spares.keep(object);
            } else {
                object.children.reverse();
                change.unpacking.push((pos, object));
            }
            let Some((parent, child)) = next_child(&mut change.unpacking, &mut spares) else {
                break;
            };
            object = child;
            let id;
            (pos, id) = self.add_node(change, parent, &mut object, None);
            self.tree.link_new(pos, parent, id.is_transient());
        }
        #[cfg(feature = "state")]
        if !templates.is_empty() {
            templates.into_iter().try_for_each(|(first, template)| {
                self.fill_template(change, first, *template, call)
            })?;
        }
        Ok(id)
    }

    #[inline(always)]
    fn add_node(
        &mut self,
        change: &mut Change,
        parent: Pos,
        object: &mut Blueprint,
        reserved: Option<ObjectId>,
    ) -> (Pos, ObjectId) {
        let parent = &self.tree[parent];
        let id = reserved.unwrap_or_else(|| {
            self.tree.reserve_id(object.is_transient | parent.id.is_transient())
        });
        let effective = object.switches | parent.effective;
        let pos =
            self.tree.insert(id, std::mem::take(&mut object.name), object.switches, effective);
        change.born.push(pos);
        (pos, id)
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
        if values.is_empty() { Ok(()) } else { self.add_other_members(change, pos, values, call) }
    }

    #[cold]
    fn add_other_members(
        &mut self,
        change: &mut Change,
        pos: Pos,
        values: &mut Values,
        call: Call,
    ) -> Result<()> {
        loop {
            let Some(arrival) = values.take() else { return Ok(()) };
            self.add_member(change, pos, arrival, None, call)?;
            self.add_usual_members(change, pos, values);
        }
    }

    /// Does what [`add_member`](Self::add_member) does, in a tighter loop, for as long as the values
    /// are unnamed, are not managers, and fit on the page that took the last of their type.
    #[inline(always)]
    fn add_usual_members(&mut self, change: &mut Change, pos: Pos, values: &mut Values) {
        let mut members = self.tree.members_mut(pos);
        let owner = members.node.id;
        while let Some(((page, stored), value)) = values.take_unnamed(|ty| {
            let page = self.recent_pages.get(ty, owner.is_transient())?;
            let stored = &mut self.store[page];
            (stored.is_filling && stored.page.room() != 0).then_some((page, stored))
        }) {
            let record = Record { owner, serial: self.next_serial };
            self.next_serial += 1;
            let member = Member::new(page, stored.page.insert(value, record));
            members.push(member);
            change.note_arrival(stored.info, Placed { pos, member });
        }
        if members.node.effective != 0 {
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

#[inline(always)]
fn next_child(
    unpacking: &mut Vec<(Pos, Box<Blueprint>)>,
    spares: &mut Spares,
) -> Option<(Pos, Box<Blueprint>)> {
    loop {
        let (parent, object) = unpacking.last_mut()?;
        match object.children.pop() {
            Some(child) => return Some((*parent, child)),
            None => spares.keep(unpacking.pop()?.1),
        }
    }
}
