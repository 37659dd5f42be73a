//! Errors about objects and their values, with the near miss.

use std::any::TypeId;

use super::World;
use super::change::Change;
use super::plan::User;
use crate::error::{Error, ErrorKind, Result, Site};
use crate::globals::Global;
use crate::id::ObjectId;
use crate::meta::{FieldInfo, Scope, Wanted};
use crate::name::{bare, one};
use crate::need::{self, Call};
use crate::slot::Handle;
use crate::tree::{NOWHERE, Pos};

/// How many descendants are searched for a near miss.
const NEARBY: usize = 16;

impl World {
    #[inline]
    pub fn position(&self, id: ObjectId, call: Call) -> Result<Pos> {
        self.tree.position(id).ok_or_else(|| no_such_object(id, call))
    }

    /// `found` is what the field's search pushed.
    #[cold]
    pub(super) fn unmet_field(
        &self,
        user: &User,
        field: &FieldInfo,
        found: &[Option<Handle>],
        change: &Change,
        call: Call,
    ) -> Error {
        let holder = found
            .iter()
            .flatten()
            .next()
            .and_then(|first| self.tree.position(first.slot().record().owner));
        let is_missing = found.len() < 2;
        let in_globals = user.pos == NOWHERE
            || field.scope == Scope::Global
            || !is_missing
                && holder.is_none_or(|holder| {
                    self.found_on(holder, field.key, field.name).nth(1).is_none()
                });
        let is_leaving =
            self.leavers(change).any(|placed| self.answers(placed.member, field.key, field.name))
                || change.left.iter().any(|global| global.info.answers(field.key));

        let is_new =
            self.arrivals(change).any(|placed| self.slot(placed.member) == user.handle.slot());

        let name = &user.info.name;
        let error = if is_missing && is_leaving && !is_new {
            let place = if in_globals {
                "in the globals".to_owned()
            } else {
                self.searched(user.pos, field.scope)
            };
            let optional = format!("Option<Dep<{}>>", bare(field.key_name));
            let advice = format!(
                "this change removes it; remove the `{name}` first, replace the value instead, or make the field `{optional}`"
            );
            need::unmet_field(name, field, &place, &[], call).help(advice)
        } else if is_missing
            && in_globals
            && let Some(holder) = self.nearest_holder(user, field)
        {
            need::unmet_field(name, field, "in the globals", &[], call)
                .help(self.look_upwards(holder, field.scope))
        } else if in_globals {
            let mut found = self.globals.answering(field.key, field.name);
            found.retain(|global| global.handle().as_ref() != Some(&user.handle));
            self.globals.unmet_field(name, field, &found, call)
        } else if let Some(holder) = holder {
            let found: Vec<&str> =
                found.iter().flatten().map(|handle| handle.slot().ty().name()).collect();
            need::unmet_field(name, field, &format!("on {}", self.tree.path(holder)), &found, call)
        } else {
            let place = self.searched(user.pos, field.scope);
            need::unmet_field(name, field, &place, &[], call).help(self.field_advice(user, field))
        };
        match user.pos {
            NOWHERE => error,
            pos if in_globals || holder.is_some_and(|holder| holder != pos) => error
                .on(self.tree[pos].id)
                .note(format_args!("the `{name}` is on {}", self.tree.path(pos))),
            pos => error.on(self.tree[pos].id),
        }
    }

    /// Adds to the refusal of a second manager where the first is, if that is on an object.
    #[cold]
    pub(super) fn locate_rival(&self, second: &Global, error: Error) -> Error {
        let first = self.globals.first(second.info.ty.id(), second.name());
        match first.and_then(|first| self.tree.position(first.object()?)) {
            Some(pos) => error.note(format_args!("the first is on {}", self.tree.path(pos))),
            None => error,
        }
    }

    fn searched(&self, pos: Pos, scope: Scope) -> String {
        let path = self.tree.path(pos);
        match scope {
            Scope::Own => format!("on {path}"),
            Scope::Parent => format!("on the parent of {path}"),
            Scope::Recursive => format!("on {path}, above it or in the globals"),
            Scope::ParentRecursive | Scope::Global => format!("above {path} or in the globals"),
        }
    }

    fn nearest_holder(&self, user: &User, field: &FieldInfo) -> Option<Pos> {
        let has_one = |&pos: &Pos| {
            self.found_on(pos, field.key, field.name).any(|slot| slot != user.handle.slot())
        };
        self.tree.upwards(Some(user.pos).filter(|&pos| pos != NOWHERE)?).find(has_one)
    }

    fn look_upwards(&self, holder: Pos, scope: Scope) -> String {
        let mark = if scope == Scope::Parent { "parent, recursive" } else { "recursive" };
        format!(
            "{} has one; write `#[inject({mark})]` to look in ancestors",
            self.tree.path(holder)
        )
    }

    fn field_advice(&self, user: &User, field: &FieldInfo) -> String {
        match self.nearest_holder(user, field) {
            Some(pos) if pos == user.pos => {
                "its own object has one, but this field starts at the parent".to_owned()
            }
            Some(pos) => self.look_upwards(pos, field.scope),
            None if !field.scope.reaches_globals()
                && self.globals.first(field.key, field.name).is_some() =>
            {
                "the globals have one; write `#[inject_global]`".to_owned()
            }
            None if user.info.answers(field.key) => {
                "a value never finds itself; if there may be no other, make the field an `Option`"
                    .to_owned()
            }
            None => self
                .near_miss(user.pos, field.key, field.name)
                .or_else(|| need::unprovided(field.key_name))
                .unwrap_or_else(|| {
                    let optional = format!("Option<Dep<{}>>", bare(field.key_name));
                    format!(
                        "add {} there, or make the field `{optional}`",
                        one(field.key_name, field.name)
                    )
                }),
        }
    }

    fn near_miss(&self, pos: Pos, key: TypeId, name: Option<&str>) -> Option<String> {
        let of_type =
            self.tree.members(pos).iter().filter(|&&member| self.info(member).answers(key));
        let mut below = self.tree.subtree(pos).skip(1).take(NEARBY);
        need::other_name(of_type.map(|&member| self.name_of(member)).filter(|&other| other != name))
            .or_else(|| {
                let pos = below.find(|&pos| self.found_on(pos, key, name).next().is_some())?;
                Some(format!("{} has one, but nothing looks in children", self.tree.path(pos)))
            })
    }

    pub(super) fn missing_on(
        &self,
        pos: Pos,
        Wanted { key, key_name }: Wanted,
        name: Option<&str>,
        site: Site,
    ) -> Error {
        let advice = if self.found_on(pos, key, name).next().is_some() {
            Some("the only one is the value that asks, and a value never finds itself".to_owned())
        } else if self.globals.first(key, name).is_some() {
            Some(format!("the globals have one; use `global::<{}>()`", bare(key_name)))
        } else {
            self.near_miss(pos, key, name)
        };
        let (path, name) = (self.tree.path(pos), name.map(str::to_owned));
        let wording = move || {
            let error =
                need::unmet_lookup(key_name, name.as_deref(), &format!("on {path}"), &[], site);
            advice.or_else(|| need::unprovided(key_name)).into_iter().fold(error, Error::help)
        };
        Error::postponed(ErrorKind::Missing, wording).on(self.tree[pos].id)
    }
}

#[cold]
fn no_such_object(id: ObjectId, call: Call) -> Error {
    let advice = match id {
        ObjectId::NONE => "the default id names nothing; a manager without an object has that id",
        _ => "it was destroyed, or its spawn is still queued or was refused; test it with `exists`",
    };
    Error::new(ErrorKind::NoSuchObject, format!("there is no object {id}"))
        .on(id)
        .note(call)
        .help(advice)
}
