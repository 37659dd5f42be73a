//! Turns what a user asks for into edits.

use std::rc::Rc;

use super::World;
use super::change::{Change, Edit, Placed, Touch};
use super::column::{Member, flags_for};
use crate::blueprint::Blueprint;
use crate::error::{Error, ErrorKind, Result};
use crate::globals::{Global, Origin, Value};
use crate::id::ObjectId;
use crate::meta::{TypeInfo, Wanted};
use crate::need::Call;
use crate::object::GameObject;
use crate::slot::Record;
use crate::tree::{Place, Pos, ROOT, Switches};
use crate::values::Arrival;

/// A change, as an engine applies it at once and a hook queues it.
pub(crate) enum Request {
    /// A hook has reserved the id already.
    Spawn {
        parent: ObjectId,
        object: GameObject,
        reserved: Option<ObjectId>,
    },
    Destroy(ObjectId),
    ReplaceObject(ObjectId, GameObject),
    SetParent {
        id: ObjectId,
        parent: ObjectId,
    },
    Switch {
        id: ObjectId,
        switch: Switches,
        on: bool,
    },
    /// Takes `old` off the object, then puts `new` on it.
    Values {
        id: ObjectId,
        old: Option<Wanted>,
        new: Box<Blueprint>,
    },
    /// The same among the globals.
    Globals {
        old: Option<Wanted>,
        new: Box<Blueprint>,
    },
}

impl World {
    /// Returns the id of the object that the request makes, if it makes one.
    #[inline(always)]
    pub fn stage(&mut self, request: Request, change: &mut Change, call: Call) -> Result<ObjectId> {
        match request {
            Request::Spawn { parent, object, reserved } => {
                return self.stage_spawn(change, parent, object, reserved, call);
            }
            Request::ReplaceObject(id, object) => {
                let pos = self.position_below_root(id, call)?;
                let mut place = Place {
                    parent: self.tree[pos].links.parent,
                    before: self.tree[pos].links.next,
                };
                if id.is_transient()
                    != (object.0.is_transient || self.tree[place.parent].id.is_transient())
                {
                    place = Place::last_under(place.parent);
                }
                self.stage_removal(change, pos);
                return self.unpack(change, place, object.0, None, call);
            }
            Request::Destroy(id) => self.stage_destroy(change, id, call)?,
            Request::SetParent { id, parent } => self.stage_move(change, id, parent, call)?,
            Request::Switch { id, switch, on } => {
                let pos = self.position(id, call)?;
                let own = self.tree[pos].own & !switch | if on { switch } else { 0 };
                self.stage_switches(change, pos, own);
            }
            Request::Values { id, old, new } => self.stage_values(change, id, old, new, call)?,
            Request::Globals { old, new } => self.stage_globals(change, old, new, call)?,
        }
        Ok(ObjectId::NONE)
    }

    fn position_below_root(&self, id: ObjectId, call: Call) -> Result<Pos> {
        Some(self.position(id, call)?).filter(|&pos| pos != ROOT).ok_or_else(|| root_stays(call))
    }

    pub fn stage_switches(&mut self, change: &mut Change, pos: Pos, own: Switches) {
        if self.tree[pos].own != own {
            self.edit(change, Edit::Switches(pos, own));
            change.switched.push(pos);
        }
    }

    fn stage_move(
        &mut self,
        change: &mut Change,
        id: ObjectId,
        parent_id: ObjectId,
        call: Call,
    ) -> Result<()> {
        let (pos, parent) = (self.position_below_root(id, call)?, self.position(parent_id, call)?);
        let obstacle = if self.tree.contains(pos, parent) {
            "it would be below itself"
        } else if parent_id.is_transient() && !id.is_transient() {
            "that object is transient, so a save would lose it"
        } else {
            self.stage_place(change, pos, Place::last_under(parent));
            change.touched.push((pos, Touch::Moved));
            change.switched.push(pos);
            return Ok(());
        };
        let text = format!(
            "{} cannot move under {}: {obstacle}",
            self.tree.path(pos),
            self.tree.path(parent)
        );
        Err(Error::new(ErrorKind::InvalidTree, text).on(id).note(call))
    }

    #[inline(always)]
    pub fn stage_destroy(&mut self, change: &mut Change, id: ObjectId, call: Call) -> Result<()> {
        match self.tree.position(id) {
            Some(ROOT) => return Err(root_stays(call)),
            Some(pos) => self.stage_removal(change, pos),
            None => {}
        }
        Ok(())
    }

    pub fn stage_removal(&mut self, change: &mut Change, top: Pos) {
        let mut next = Some(top);
        while let Some(pos) = next {
            self.stage_death(change, pos);
            next = self.tree.step(top, pos, true);
        }
        self.stage_place(change, top, Place::DETACHED);
    }

    /// Removes one object with its values. The caller unlinks it.
    #[inline(always)]
    pub fn stage_death(&mut self, change: &mut Change, pos: Pos) {
        change.dead.push(pos);
        for &member in &self.tree[pos].payload {
            self.stage_leaving(change, member);
        }
    }

    #[inline(always)]
    fn stage_leaving(&self, change: &mut Change, member: Member) {
        let column = self.column(member.column);
        change.leaving_hooks |= column.info.hook_bits();
        change.has_borrowed_leaver |= column.slot(member).is_borrowed();
        if column.info.is_manager && !member.is_named {
            self.stage_manager_leaving(change, column.info);
        }
    }

    #[cold]
    fn stage_manager_leaving(&self, change: &mut Change, info: &TypeInfo) {
        if let Some(global) = self.globals.first(info.ty.id(), None) {
            self.stage_global_leaving(change, global);
        }
    }

    pub fn stage_detach(&mut self, change: &mut Change, pos: Pos, index: usize) {
        let member = self.tree[pos].payload[index];
        self.stage_leaving(change, member);
        change.detached.push(Placed { pos, member });
        self.edit(change, Edit::Member(pos, index, None));
        change.touched.push((pos, Touch::Member(member.column)));
    }

    pub fn stage_global_leaving(&self, change: &mut Change, global: Rc<Global>) {
        change.leaving_hooks |= global.info.hook_bits();
        change.left.push(global.clone());
        change.has_borrowed_leaver |=
            global.handle().is_some_and(|handle| handle.slot().is_borrowed());
        self.globals.remove(&global);
    }

    pub fn stage_global(&self, change: &mut Change, global: Rc<Global>, call: Call) -> Result<()> {
        change.arriving_hooks |= global.info.hook_bits();
        change.joined.push(global.clone());
        self.globals.admit(&global, call).map_err(|error| self.locate_rival(&global, error))?;
        self.globals.insert(&global);
        Ok(())
    }

    /// Sets aside `count` serials, and returns the first.
    #[inline]
    pub fn take_serials(&mut self, count: u64) -> u64 {
        self.next_serial += count;
        self.next_serial - count
    }

    /// Stores a value for the object at `pos`. The caller lists it there, and with the change.
    /// Only a revived value has its serial already.
    fn store(
        &mut self,
        change: &mut Change,
        pos: Pos,
        Arrival { value, wiring, name }: Arrival<'_>,
        serial: Option<u64>,
    ) -> Result<Member> {
        let id = self.column_for(value.ty(), wiring)?;
        let record = Record {
            owner: self.tree[pos].id,
            serial: serial.unwrap_or_else(|| self.take_serials(1)),
        };
        let (column, is_named) = (&mut self.columns[usize::from(id)], name.is_some());
        let number =
            column.insert(value, record, flags_for(self.tree[pos].effective), serial.is_some());
        if is_named {
            column.set_name(record.serial, name);
        }
        let member =
            Member { column: id, is_transient: record.owner.is_transient(), is_named, number };
        change.note_arrival(column, Placed { pos, member });
        Ok(member)
    }

    /// Adds the newest value of a new object. That needs no edit, as undoing removes the whole node.
    pub fn add_member(
        &mut self,
        change: &mut Change,
        pos: Pos,
        arrival: Arrival<'_>,
        serial: Option<u64>,
        call: Call,
    ) -> Result<()> {
        let ty = arrival.value.ty();
        let member = self.store(change, pos, arrival, serial)?;
        if !self.info(member).is_manager {
            self.recent_columns.set(ty, member.column);
        }
        self.tree.edit_unnoted(pos).payload.push(member);
        self.join_if_manager(change, pos, member, call)
    }

    /// Adds a value to an object that is in the tree, at the place that its serial gives it.
    pub fn stage_attach(
        &mut self,
        change: &mut Change,
        pos: Pos,
        arrival: Arrival<'_>,
        serial: Option<u64>,
        call: Call,
    ) -> Result<()> {
        let member = self.store(change, pos, arrival, serial)?;
        let is_older =
            |&other: &Member| serial.is_none_or(|serial| self.slot(other).record().serial < serial);
        let index = self.tree[pos].payload.partition_point(is_older);
        change.attached.push(Placed { pos, member });
        self.edit(change, Edit::Member(pos, index, Some(member)));
        change.touched.push((pos, Touch::Member(member.column)));
        self.join_if_manager(change, pos, member, call)
    }

    #[inline]
    fn join_if_manager(
        &mut self,
        change: &mut Change,
        pos: Pos,
        member: Member,
        call: Call,
    ) -> Result<()> {
        let info = self.info(member);
        if !info.is_manager || member.is_named {
            return Ok(());
        }
        let (origin, value) =
            (Origin::Object(self.tree[pos].id), Value::OnObject(self.slot(member).handle()));
        self.stage_global(change, Global::new(info, None, origin, value), call)
    }

    fn stage_values(
        &mut self,
        change: &mut Change,
        id: ObjectId,
        old: Option<Wanted>,
        mut new: Box<Blueprint>,
        call: Call,
    ) -> Result<()> {
        let pos = self.position(id, call)?;
        if let Some(old) = old {
            let index = self.tree[pos]
                .payload
                .iter()
                .position(|&member| self.answers(member, old.key, None));
            let index = index.ok_or_else(|| self.missing_on(pos, old, None, call.site))?;
            self.stage_detach(change, pos, index);
        }
        while let Some(arrival) = new.values.take() {
            self.stage_attach(change, pos, arrival, None, call)?;
        }
        new.recycle();
        Ok(())
    }

    fn stage_globals(
        &mut self,
        change: &mut Change,
        old: Option<Wanted>,
        mut new: Box<Blueprint>,
        call: Call,
    ) -> Result<()> {
        let mut origin = Origin::Registered;
        if let Some(old) = old {
            let found = self.globals.answering(old.key, None);
            let [global] = &*found else {
                return Err(self.globals.unmet_lookup(old, None, &found, call.site));
            };
            if let Some(id) = global.object() {
                // Another value on that object may answer for the same trait.
                let ty = global.info.ty;
                let old = Wanted { key: ty.id(), key_name: ty.name() };
                return self.stage_values(change, id, Some(old), new, call);
            }
            origin = global.origin;
            self.stage_global_leaving(change, global.clone());
        }
        let Some(Arrival { value, wiring, name }) = new.values.take() else { return Ok(()) };
        let info = TypeInfo::of(value.ty(), wiring)?;
        self.stage_global(
            change,
            Global::new(info, name, origin, Value::Owned(value.into_owned())),
            call,
        )
    }
}

#[cold]
fn root_stays(call: Call) -> Error {
    Error::new(ErrorKind::InvalidTree, "the root cannot be destroyed, replaced or moved")
        .on(ObjectId::ROOT)
        .note(call)
        .help("spawn the level as a child of the root, and change that")
}
