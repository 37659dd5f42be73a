//! The changes that an engine makes at once.

use std::any::Any;
use std::panic::Location;

use super::apply::Postponed;
use super::engine::Engine;
use crate::blueprint::Blueprint;
use crate::error::Error;
use crate::id::ObjectId;
use crate::meta::{Behavior, Wanted};
use crate::need::Call;
use crate::object::GameObject;
use crate::tree::{INACTIVE, PAUSED};
use crate::world::Request;

/// Changes. Each rewires the fields that it affects, or returns `Err` and does nothing: when an id
/// names no object, a required field would have no provider, a single field would have two, a
/// manager would be there twice, or a value that must be touched is borrowed.
impl Engine {
    /// Adds an object and its descendants as the last child of `parent`, fills their fields, and
    /// wakes them. Below a transient object, it is transient too.
    #[inline]
    #[track_caller]
    pub fn spawn(
        &mut self,
        parent: ObjectId,
        object: impl Into<GameObject>,
    ) -> Result<ObjectId, Error> {
        self.spawn_now(parent, object.into(), Location::caller())
    }

    /// Reports every problem that [`spawn`](Self::spawn) would, but changes nothing, builds no
    /// manager and runs no hook.
    #[track_caller]
    pub fn check(&mut self, parent: ObjectId, object: impl Into<GameObject>) -> Result<(), Error> {
        let (request, call) = (
            Request::Spawn { parent, object: object.into(), reserved: None },
            Call::here(&"checked"),
        );
        self.call(call, |engine| {
            let ((), change) = engine.prepare(call, |world, change| {
                world.stage(request, change, call)?;
                let unbuilt = world.validate(change, call)?;
                world.globals.check(&world.globals.to_build(&unbuilt, &[]), call)
            })?;
            engine.abandon(change, Postponed::default(), call);
            Ok(())
        })
    }

    /// Removes an object and its descendants. If it is gone already, this does nothing.
    #[inline]
    #[track_caller]
    pub fn destroy(&mut self, id: ObjectId) -> Result<(), Error> {
        self.destroy_now(id, Location::caller())
    }

    /// Destroys an object and spawns another in its place, as one change, so the new one may bring
    /// the managers that the old one had. Returns the new id.
    #[track_caller]
    pub fn replace_object(
        &mut self,
        id: ObjectId,
        object: impl Into<GameObject>,
    ) -> Result<ObjectId, Error> {
        self.request(Request::ReplaceObject(id, object.into()), Call::here(&"replaced"))
    }

    /// Makes an object the last child of `parent`. It cannot move below itself, and only a
    /// transient object can move below a transient one.
    #[track_caller]
    pub fn set_parent(&mut self, id: ObjectId, parent: ObjectId) -> Result<(), Error> {
        self.request(Request::SetParent { id, parent }, Call::here(&"moved")).map(drop)
    }

    /// An inactive object and its descendants are not updated, and are hidden from
    /// [`all`](Self::all) and from events. They still provide.
    #[track_caller]
    pub fn set_active(&mut self, id: ObjectId, active: bool) -> Result<(), Error> {
        self.request(Request::Switch { id, switch: INACTIVE, on: !active }, Call::here(&"switched"))
            .map(drop)
    }

    /// A paused object and its descendants are not updated. They are still listed and hear events.
    ///
    /// Snapshots and saves keep this switch, as they do that of [`set_active`](Self::set_active).
    #[track_caller]
    pub fn set_paused(&mut self, id: ObjectId, paused: bool) -> Result<(), Error> {
        self.request(Request::Switch { id, switch: PAUSED, on: paused }, Call::here(&"switched"))
            .map(drop)
    }

    /// Adds a behavior to an object. A manager also joins the globals, until it leaves the object.
    #[track_caller]
    pub fn attach<B: Behavior>(&mut self, id: ObjectId, behavior: B) -> Result<(), Error> {
        self.request(
            Request::Values { id, old: None, new: Blueprint::of_behavior(behavior) },
            Call::here(&"attached"),
        )
        .map(drop)
    }

    /// Adds a value of any type to an object.
    #[track_caller]
    pub fn register<T: Any>(&mut self, id: ObjectId, value: T) -> Result<(), Error> {
        self.request(
            Request::Values { id, old: None, new: Blueprint::of(value) },
            Call::here(&"registered"),
        )
        .map(drop)
    }

    /// Removes an object's first `T`. It is an error if there is none.
    #[track_caller]
    pub fn detach<T: ?Sized + 'static>(&mut self, id: ObjectId) -> Result<(), Error> {
        let request = Request::Values { id, old: Some(Wanted::of::<T>()), new: Blueprint::blank() };
        self.request(request, Call::here(&"detached")).map(drop)
    }

    /// Removes an object's first `T` and attaches `new`, as one change. `new` may be of another
    /// type, as in `replace::<dyn Weapon>(id, Bow)`.
    #[track_caller]
    pub fn replace<T: ?Sized + 'static>(
        &mut self,
        id: ObjectId,
        new: impl Any,
    ) -> Result<(), Error> {
        let request = Request::Values { id, old: Some(Wanted::of::<T>()), new: Blueprint::of(new) };
        self.request(request, Call::here(&"replaced")).map(drop)
    }

    /// Adds a global. Its marked fields are filled and its hooks run, as a manager's are.
    #[track_caller]
    pub fn register_global<T: Any>(&mut self, value: T) -> Result<(), Error> {
        self.request(
            Request::Globals { old: None, new: Blueprint::of(value) },
            Call::here(&"registered"),
        )
        .map(drop)
    }

    /// Swaps the global `T` for a new one. Marked fields follow, and other handles to the old one are gone.
    #[track_caller]
    pub fn replace_global<T: Any>(&mut self, value: T) -> Result<(), Error> {
        let request = Request::Globals { old: Some(Wanted::of::<T>()), new: Blueprint::of(value) };
        self.request(request, Call::here(&"replaced")).map(drop)
    }

    /// Removes the global `T`, from its object too if it has one. It is an error if there is none.
    #[track_caller]
    pub fn remove_global<T: ?Sized + 'static>(&mut self) -> Result<(), Error> {
        let request = Request::Globals { old: Some(Wanted::of::<T>()), new: Blueprint::blank() };
        self.request(request, Call::here(&"removed")).map(drop)
    }
}
