//! The quick way to wire the usual field: one provider of a concrete type, in the first place that
//! it looks. Whatever else a field finds is left to the full search.

use std::any::TypeId;
use std::rc::Rc;

use super::World;
use super::change::{Placed, Unwired};
use super::column::Column;
use crate::globals::Global;
use crate::meta::{Arity, FieldInfo, Scope, TypeInfo, Wires};
use crate::shelf::Shelf;
use crate::slot::SlotRef;
use crate::store::ColumnId;
use crate::tree::Pos;

const MOST_FIELDS: usize = 16;

/// Where a marked field looks first.
#[derive(Clone, Copy)]
pub(super) enum Shortcut {
    Own(ColumnId),
    Parent(ColumnId),
    Global(TypeId),
}

type Found<'a> = [Option<SlotRef<'a>>; MOST_FIELDS];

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
    pub(super) fn wire_by_shortcuts(&self, unwired: &mut Vec<Unwired>, born: &[Pos]) {
        let globals = self.globals.shelf();
        let mut left = 0;
        for index in 0..unwired.len() {
            if self.wire_run(&unwired[index], born, &globals).is_none() {
                unwired.swap(left, index);
                left += 1;
            }
        }
        unwired.truncate(left);
    }

    /// Fills a value and its followers, or else none of them.
    #[inline(always)]
    fn wire_run(&self, value: &Unwired, born: &[Pos], globals: &Shelf<Rc<Global>>) -> Option<()> {
        let Placed { pos, member } = value.placed;
        let Column { info, shortcuts, .. } = self.column_of(member);
        let shortcuts = shortcuts.as_deref()?;
        let mut found = Found::default();
        for (&shortcut, found) in shortcuts.iter().zip(&mut found) {
            *found = Some(match shortcut {
                Shortcut::Own(column) => self.sole_on(pos, column)?,
                Shortcut::Parent(column) => self.sole_on(self.tree.parent(pos)?, column)?,
                Shortcut::Global(key) => globals.sole_slot(key)?,
            });
        }
        info.fill(self.slot(member), Wires::lent(&found));
        if !value.followers.is_empty() {
            self.wire_followers(value, born, &mut found[..shortcuts.len()]);
        }
        Some(())
    }

    /// An object's only value of a column, if that has no name.
    #[inline(always)]
    fn sole_on(&self, pos: Pos, column: ColumnId) -> Option<SlotRef<'_>> {
        let mut found =
            self.tree.members(pos).iter().filter(|&&member| self.store.column(member) == column);
        let sole = *found.next().filter(|member| !member.is_named())?;
        found.next().is_none().then(|| self.slot(sole))
    }
}
