//! Finds the providers of a marked field.

use std::any::TypeId;
use std::rc::Rc;

use super::World;
use crate::globals::Global;
use crate::meta::{FieldInfo, Scope};
use crate::need::{self, Providers, Unmet};
use crate::slot::SlotRef;
use crate::store::Member;
use crate::tree::{NOWHERE, Pos};

impl World {
    #[inline(always)]
    pub fn answers(&self, member: Member, key: TypeId, name: Option<&str>) -> bool {
        member.is_named() == name.is_some()
            && self.info(member).answers(key)
            && name.is_none_or(|name| self.name_of(member) == Some(name))
    }

    pub fn name_of(&self, member: Member) -> Option<&str> {
        Some(self.column_of(member).name_by_serial(self.store.record(member).serial)?.as_str())
    }

    /// The values on one object that answer for `key`, in attach order.
    #[inline(always)]
    pub fn found_on(
        &self,
        pos: Pos,
        key: TypeId,
        name: Option<&str>,
    ) -> impl Iterator<Item = SlotRef<'_>> {
        let members = self.tree.members(pos).iter();
        members
            .filter(move |&&member| self.answers(member, key, name))
            .map(|&member| self.slot(member))
    }

    /// Pushes the providers of one field of `user`, which is on the object at `pos` or `NOWHERE`.
    #[inline]
    pub fn resolve(
        &self,
        field: &FieldInfo,
        user: SlotRef<'_>,
        pos: Pos,
        providers: &mut Providers,
        unbuilt: &mut Vec<Rc<Global>>,
    ) -> Result<(), Unmet> {
        let start = providers.len();
        let looks_further =
            |providers: &Providers| need::looks_further(field.arity, providers.len() - start);
        if pos != NOWHERE && field.scope != Scope::Global {
            let mut at =
                if field.scope.starts_at_own() { pos } else { self.tree[pos].links.parent };
            let mut steps = 0;
            while at != NOWHERE {
                for &member in self.tree.members(at) {
                    if self.answers(member, field.key, field.name) && self.slot(member) != user {
                        providers.push(Some(self.slot(member).handle()));
                    }
                }
                if !field.scope.is_recursive() || !looks_further(providers) {
                    break;
                }
                at = self.tree[at].links.parent;
                steps += 1;
                if steps >= SHORT_CLIMB {
                    at = self.climb(at, field);
                }
            }
        }
        if (pos == NOWHERE || field.scope.reaches_globals()) && looks_further(providers) {
            self.globals.look(field, Some(user), providers, start, unbuilt);
        }
        need::close(field.arity, providers, start)
    }

    /// The nearest node, from `from` upwards, with a provider for the field. Remembering the answer
    /// keeps the wiring of a deep chain linear.
    #[cold]
    fn climb(&self, from: Pos, field: &FieldInfo) -> Pos {
        let mut climbs = self.climbs.borrow_mut();
        let (mut at, mut passed) = (from, Vec::new());
        while at != NOWHERE && self.found_on(at, field.key, field.name).next().is_none() {
            if let Some(&end) = climbs.get(&(at, field.key, field.name)) {
                at = end;
                break;
            }
            passed.push(at);
            at = self.tree[at].links.parent;
        }
        climbs.extend(passed.into_iter().map(|pos| ((pos, field.key, field.name), at)));
        at
    }

    #[inline]
    pub(super) fn forget_climbs(&mut self) {
        if !self.climbs.get_mut().is_empty() {
            self.climbs.take();
        }
    }
}

/// Up to here, climbing is quicker than remembering.
const SHORT_CLIMB: usize = 16;
