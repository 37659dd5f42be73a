//! The changes that users ask for, and when they make no sense.

use super::World;
use super::change::{Change, Touch};
use crate::blueprint::{Blueprint, Spares};
use crate::error::{Error, ErrorKind, Result};
use crate::globals::{Global, Origin, Value};
use crate::id::ObjectId;
use crate::meta::{TypeInfo, Wanted};
use crate::need::Call;
use crate::object::GameObject;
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stage_destroy(&mut self, change: &mut Change, id: ObjectId, call: Call) -> Result<()> {
        match self.tree.position(id) {
            Some(ROOT) => return Err(root_stays(call)),
            Some(pos) => self.stage_removal(change, pos),
            None => {}
        }
        Ok(())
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
            let index = self
                .tree
                .members(pos)
                .iter()
                .position(|&member| self.answers(member, old.key, None));
            let index = index.ok_or_else(|| self.missing_on(pos, old, None, call.site))?;
            self.stage_detach(change, pos, index);
        }
        while let Some(arrival) = new.values.take() {
            self.stage_value(change, (pos, false), arrival, None, call)?;
        }
        Spares::lent().keep(new);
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
        let Some(Arrival { value, kind, names }) = new.values.take() else { return Ok(()) };
        let (info, name) = (TypeInfo::of(value.ty(), kind.wiring())?, names.of(kind));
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
