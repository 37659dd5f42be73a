//! The quick way to wire the usual field: one provider of a concrete type, in the first place that
//! it looks. Whatever else a field finds is left to the full search.

use std::any::TypeId;
use std::rc::Rc;

use arrayvec::ArrayVec;

use super::World;
use super::change::{Placed, Unwired};
use super::column::Column;
use super::followers::alike;
use crate::globals::Global;
use crate::meta::{Arity, FieldInfo, Scope, TypeInfo};
use crate::shelf::Shelf;
use crate::store::{ColumnId, Member, Members};
use crate::tree::Pos;

const MOST_FIELDS: usize = 16;

/// Where a marked field looks first.
#[derive(Clone, Copy)]
pub(super) enum Shortcut {
    Own(ColumnId),
    Parent(ColumnId),
    Global(TypeId),
}

impl World {
    /// Works out a column's shortcuts anew, from the columns that there are now.
    pub(super) fn find_shortcuts(&mut self, id: ColumnId) {
        self.columns[usize::from(id)].shortcuts = self.shortcuts_of(self.column(id).info);
    }

    fn shortcuts_of(&self, info: &TypeInfo) -> Option<Box<[Shortcut]>> {
        let shortcut = |field: &FieldInfo| match field.scope {
            _ if field.name.is_some() || field.arity == Arity::Many => None,
            Scope::Parent | Scope::ParentRecursive => {
                self.own_column(field.key).map(Shortcut::Parent)
            }
            // From here on, a value might find itself.
            _ if field.key == info.ty.id() => None,
            Scope::Global => Some(Shortcut::Global(field.key)),
            Scope::Own | Scope::Recursive => self.own_column(field.key).map(Shortcut::Own),
        };
        info.fields
            .iter()
            .map(shortcut)
            .collect::<Option<_>>()
            .filter(|_| info.fields.len() <= MOST_FIELDS)
    }

    /// Fills the new values whose fields all have a shortcut, and leaves the others in `unwired`.
    #[inline(never)]
    pub(super) fn wire_by_shortcuts(&self, unwired: &mut Vec<Unwired>, runs: &[Members]) {
        let globals = self.globals.shelf();
        let mut left = 0;
        for index in 0..unwired.len() {
            if self.wire_run(&unwired[index], runs, &globals).is_none() {
                unwired.swap(left, index);
                left += 1;
            }
        }
        unwired.truncate(left);
    }

    /// Fills a value and its followers, or else none of them.
    #[inline(always)]
    fn wire_run(
        &self,
        value: &Unwired,
        runs: &[Members],
        globals: &Shelf<Rc<Global>>,
    ) -> Option<()> {
        let Unwired { placed: Placed { pos, member }, run } = *value;
        let with_followers = |first: Member| match run {
            Some(run) => alike(first, &runs[run as usize..]),
            None => Members::of(first),
        };
        let Column { info, shortcuts, .. } = self.column_of(member);
        let mut found = ArrayVec::<_, MOST_FIELDS>::new();
        for &shortcut in shortcuts.as_deref()? {
            let providers = match shortcut {
                Shortcut::Own(column) => with_followers(self.sole_on(pos, column)?),
                Shortcut::Parent(column) => {
                    Members::of(self.sole_on(self.tree.parent(pos)?, column)?)
                }
                Shortcut::Global(key) => {
                    found.push(globals.sole_slot(key)?.into());
                    continue;
                }
            };
            found.push(self.store.series(providers));
        }
        info.fill_run(&self.store.series(with_followers(member)), &mut found);
        Some(())
    }

    /// An object's only value of a column, if that has no name.
    #[inline(always)]
    fn sole_on(&self, pos: Pos, column: ColumnId) -> Option<Member> {
        let mut found =
            self.tree.members(pos).iter().filter(|&&member| self.store.column(member) == column);
        let sole = *found.next().filter(|member| !member.is_named())?;
        found.next().is_none().then_some(sole)
    }
}
