//! The changes that a hook queues.

use std::any::Any;

use super::context::Context;
use super::queue::Action;
use crate::blueprint::Blueprint;
use crate::id::ObjectId;
use crate::meta::{Behavior, Wanted};
use crate::need::Call;
use crate::object::GameObject;
use crate::tree::{INACTIVE, PAUSED};
use crate::world::Request;

/// Queued changes.
impl Context<'_> {
    /// Queues [`Engine::spawn`](crate::Engine::spawn), and returns the id that the object will
    /// have. Later changes in the queue may use it. The object first updates in the next frame.
    #[track_caller]
    pub fn spawn(&mut self, parent: ObjectId, object: impl Into<GameObject>) -> ObjectId {
        let (object, call) = (object.into(), Call::here(&"spawned"));
        if self.author(call).is_none() {
            return ObjectId::NONE;
        }
        let id = self.gate.owner().tree.reserve_id(object.0.is_transient || parent.is_transient());
        self.request(Request::Spawn { parent, object, reserved: Some(id) }, call);
        id
    }

    /// Queues [`Engine::destroy`](crate::Engine::destroy).
    #[track_caller]
    pub fn destroy(&mut self, id: ObjectId) {
        self.request(Request::Destroy(id), Call::here(&"destroyed"));
    }

    /// Queues [`Engine::replace_object`](crate::Engine::replace_object).
    #[track_caller]
    pub fn replace_object(&mut self, id: ObjectId, object: impl Into<GameObject>) {
        self.request(Request::ReplaceObject(id, object.into()), Call::here(&"replaced"));
    }

    /// Queues [`Engine::set_parent`](crate::Engine::set_parent).
    #[track_caller]
    pub fn set_parent(&mut self, id: ObjectId, parent: ObjectId) {
        self.request(Request::SetParent { id, parent }, Call::here(&"moved"));
    }

    /// Queues [`Engine::set_active`](crate::Engine::set_active).
    #[track_caller]
    pub fn set_active(&mut self, id: ObjectId, active: bool) {
        self.request(
            Request::Switch { id, switch: INACTIVE, on: !active },
            Call::here(&"switched"),
        );
    }

    /// Queues [`Engine::set_paused`](crate::Engine::set_paused).
    #[track_caller]
    pub fn set_paused(&mut self, id: ObjectId, paused: bool) {
        self.request(Request::Switch { id, switch: PAUSED, on: paused }, Call::here(&"switched"));
    }

    /// Queues [`Engine::attach`](crate::Engine::attach).
    #[track_caller]
    pub fn attach<B: Behavior>(&mut self, id: ObjectId, behavior: B) {
        self.request(
            Request::Values { id, old: None, new: Blueprint::of_behavior(behavior) },
            Call::here(&"attached"),
        );
    }

    /// Queues [`Engine::register`](crate::Engine::register).
    #[track_caller]
    pub fn register<T: Any>(&mut self, id: ObjectId, value: T) {
        self.request(
            Request::Values { id, old: None, new: Blueprint::of(value) },
            Call::here(&"registered"),
        );
    }

    /// Queues [`Engine::detach`](crate::Engine::detach).
    #[track_caller]
    pub fn detach<T: ?Sized + 'static>(&mut self, id: ObjectId) {
        self.request(
            Request::Values { id, old: Some(Wanted::of::<T>()), new: Blueprint::blank() },
            Call::here(&"detached"),
        );
    }

    /// Queues [`Engine::replace`](crate::Engine::replace).
    #[track_caller]
    pub fn replace<T: ?Sized + 'static>(&mut self, id: ObjectId, new: impl Any) {
        self.request(
            Request::Values { id, old: Some(Wanted::of::<T>()), new: Blueprint::of(new) },
            Call::here(&"replaced"),
        );
    }

    /// Queues [`Engine::register_global`](crate::Engine::register_global).
    #[track_caller]
    pub fn register_global<T: Any>(&mut self, value: T) {
        self.request(
            Request::Globals { old: None, new: Blueprint::of(value) },
            Call::here(&"registered"),
        );
    }

    /// Queues [`Engine::replace_global`](crate::Engine::replace_global).
    #[track_caller]
    pub fn replace_global<T: Any>(&mut self, value: T) {
        self.request(
            Request::Globals { old: Some(Wanted::of::<T>()), new: Blueprint::of(value) },
            Call::here(&"replaced"),
        );
    }

    /// Queues [`Engine::remove_global`](crate::Engine::remove_global).
    #[track_caller]
    pub fn remove_global<T: ?Sized + 'static>(&mut self) {
        self.request(
            Request::Globals { old: Some(Wanted::of::<T>()), new: Blueprint::blank() },
            Call::here(&"removed"),
        );
    }

    #[inline]
    fn request(&mut self, request: Request, call: Call) {
        self.push(Action::Change(request), call);
    }
}
