//! Changes as plain data, and the calls that they stand for.

use di_core::Error;
use di_core::prelude::*;

use super::kinds::{Apple, Food, Kind, Ping, with_type};
use super::probe::Tag;

/// Tells apart all the objects of one game. It is also the object's name; the root has zero.
pub type Key = u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target(pub Key, pub ObjectId);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    pub kind: Kind,
    pub tag: Tag,
    pub name: Option<&'static str>,
}

#[derive(Clone, Debug, Default)]
pub struct Blueprint {
    pub key: Key,
    pub values: Vec<Value>,
    pub children: Vec<Blueprint>,
    pub transient: bool,
    pub paused: bool,
    pub inactive: bool,
}

/// What to remove: a value of this kind, or for `None`, one that provides `dyn Food`.
pub type Sought = Option<Kind>;

#[derive(Clone, Debug)]
pub enum Op {
    Spawn(Target, Blueprint),
    Destroy(Target),
    ReplaceObject(Target, Blueprint),
    SetParent(Target, Target),
    SetActive(Target, bool),
    SetPaused(Target, bool),
    Attach(Target, Value),
    Register(Target, Value),
    Detach(Target, Sought),
    /// Replaces a `dyn Food` if the flag is set, and otherwise a value of the same kind.
    Replace(Target, Value, bool),
    RegisterGlobal(Value),
    ReplaceGlobal(Value),
    RemoveGlobal(Sought),
    Emit,
}

impl Blueprint {
    fn build(&self) -> GameObject {
        let mut object = GameObject::new(self.key.to_string());
        for &Value { kind, tag, name } in &self.values {
            object = match name {
                Some(name) => with_type!(kind, T => object.with_named(name, T::new(tag))),
                None => {
                    with_type!(kind, T => object.with(T::new(tag)), object.with_value(Apple::new(tag)))
                }
            };
        }
        let switches = [
            (self.transient, GameObject::transient as fn(_) -> _),
            (self.paused, GameObject::paused),
            (self.inactive, GameObject::inactive),
        ];
        let object = switches.iter().filter(|(on, _)| *on).fold(object, |it, (_, set)| set(it));
        self.children.iter().map(Self::build).fold(object, GameObject::child)
    }
}

/// An engine and a context spell each change alike. The two that make an object are left to the caller.
macro_rules! change {
    ($op:expr, $host:ident) => {
        match *$op {
            Op::Spawn(..) | Op::ReplaceObject(..) => unreachable!(),
            Op::Destroy(it) => $host.destroy(it.1),
            Op::SetParent(it, parent) => $host.set_parent(it.1, parent.1),
            Op::SetActive(it, active) => $host.set_active(it.1, active),
            Op::SetPaused(it, paused) => $host.set_paused(it.1, paused),
            Op::Attach(it, Value { kind, tag, .. }) => with_type!(
                kind, T => $host.attach(it.1, T::new(tag)), $host.register(it.1, Apple::new(tag))
            ),
            Op::Register(it, new) => with_type!(new.kind, T => $host.register(it.1, T::new(new.tag))),
            Op::Detach(it, Some(kind)) => with_type!(kind, T => $host.detach::<T>(it.1)),
            Op::Detach(it, None) => $host.detach::<dyn Food>(it.1),
            Op::Replace(it, new, false) => {
                with_type!(new.kind, T => $host.replace::<T>(it.1, T::new(new.tag)))
            }
            Op::Replace(it, new, true) => {
                with_type!(new.kind, T => $host.replace::<dyn Food>(it.1, T::new(new.tag)))
            }
            Op::RegisterGlobal(new) => with_type!(new.kind, T => $host.register_global(T::new(new.tag))),
            Op::ReplaceGlobal(new) => with_type!(new.kind, T => $host.replace_global(T::new(new.tag))),
            Op::RemoveGlobal(Some(kind)) => with_type!(kind, T => $host.remove_global::<T>()),
            Op::RemoveGlobal(None) => $host.remove_global::<dyn Food>(),
            Op::Emit => $host.emit(Ping),
        }
    };
}

impl Op {
    pub fn apply(&self, engine: &mut Engine) -> Result<(), Error> {
        let (id, new) = match self {
            Self::Spawn(parent, new) => (engine.spawn(parent.1, new.build())?, new),
            Self::ReplaceObject(old, new) => (engine.replace_object(old.1, new.build())?, new),
            _ => return change!(self, engine),
        };
        // A hook may have destroyed it since.
        assert!(engine.name(id).is_none_or(|name| name == new.key.to_string()));
        Ok(())
    }

    /// Returns the object that is promised, if there is one.
    pub fn queue(&self, cx: &mut Context) -> Option<Target> {
        match self {
            Self::Spawn(parent, new) => {
                return Some(Target(new.key, cx.spawn(parent.1, new.build())));
            }
            Self::ReplaceObject(old, new) => cx.replace_object(old.1, new.build()),
            _ => change!(self, cx),
        }
        None
    }
}
