//! The quick way to wire the usual field: one provider of a concrete type, in the first place that
//! it looks. Whatever else a field finds is left to the full search.

use std::any::TypeId;

use super::World;
use super::change::Placed;
use crate::meta::{Arity, FieldInfo, Scope, Wires};
use crate::slot::SlotRef;
use crate::store::ColumnId;
use crate::tree::{NOWHERE, Pos};

/// A type with more marked fields has no use for shortcuts.
const MOST_FIELDS: usize = 16;

#[derive(Clone, Copy)]
pub(crate) enum Shortcut {
    None,
    Own(ColumnId),
    Parent(ColumnId),
    Global(TypeId),
}

impl World {
    /// Works out a column's shortcuts anew, from the columns that there are now.
    pub(super) fn find_shortcuts(&mut self, id: ColumnId) {
        let info = self.column(id).info;
        let shortcut = |field: &FieldInfo| match (field.scope, self.own_column(field.key)) {
            _ if field.name.is_some() || field.arity == Arity::Many => Shortcut::None,
            (Scope::Parent | Scope::ParentRecursive, Some(column)) => Shortcut::Parent(column),
            // From here on, a value might find itself.
            _ if field.key == info.ty.id() => Shortcut::None,
            (Scope::Global, _) => Shortcut::Global(field.key),
            (_, Some(column)) => Shortcut::Own(column),
            (_, None) => Shortcut::None,
        };
        self.columns[usize::from(id)].shortcuts = info.fields.iter().map(shortcut).collect();
    }

    /// Fills the new values whose fields all have a shortcut, and leaves the others in `unwired`.
    #[inline(never)]
    pub(super) fn wire_by_shortcuts(&self, unwired: &mut Vec<Placed>) {
        let (globals, mut providers) = (self.globals.shelf(), [None; MOST_FIELDS]);
        unwired.retain(|&Placed { pos, member }| {
            let column = self.column_of(member);
            let Some(providers) = providers.get_mut(..column.shortcuts.len()) else { return true };
            for (shortcut, provider) in column.shortcuts.iter().zip(&mut *providers) {
                *provider = match *shortcut {
                    Shortcut::None => None,
                    Shortcut::Own(column) => self.sole_on(pos, column),
                    Shortcut::Parent(column) => self.sole_on(self.tree[pos].links.parent, column),
                    Shortcut::Global(key) => globals.sole_slot(key),
                };
                if provider.is_none() {
                    return true;
                }
            }
            column.info.fill(self.slot(member), Wires::lent(providers));
            false
        });
    }

    #[inline(always)]
    fn sole_on(&self, pos: Pos, column: ColumnId) -> Option<SlotRef<'_>> {
        if pos == NOWHERE {
            return None;
        }
        let members = self.tree.members(pos).iter();
        let mut found = members.filter(|&&member| self.store.home(member).column == column);
        let sole = found.next().filter(|member| !member.is_named() && found.next().is_none())?;
        Some(self.slot(*sole))
    }
}
