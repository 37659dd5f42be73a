//! The quick way to wire the usual field: one provider of a concrete type, in the first place that
//! it looks. Whatever else a field finds is left to the full search.

use std::any::TypeId;

use super::World;
use super::change::Placed;
use super::column::ColumnId;
use crate::meta::{Arity, FieldInfo, Scope};
use crate::need::Providers;
use crate::slot::Handle;
use crate::tree::{NOWHERE, Pos};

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
    pub(super) fn wire_by_shortcuts(&self, unwired: &mut Vec<Placed>, providers: &mut Providers) {
        unwired.retain(|&Placed { pos, member }| {
            let column = self.column(member.column);
            let is_met = self.take_shortcuts(&column.shortcuts, pos, providers);
            if is_met {
                column.info.fill(column.slot(member), providers);
            }
            providers.clear();
            !is_met
        });
    }

    /// Pushes a provider for each field of a value on the object at `pos`, or gives up.
    #[inline(always)]
    fn take_shortcuts(&self, shortcuts: &[Shortcut], pos: Pos, providers: &mut Providers) -> bool {
        for shortcut in shortcuts {
            let provider = match *shortcut {
                Shortcut::None => None,
                Shortcut::Own(column) => self.sole_on(pos, column),
                Shortcut::Parent(column) => self.sole_on(self.tree[pos].links.parent, column),
                Shortcut::Global(key) => self.globals.sole_handle(key),
            };
            if provider.is_none() {
                return false;
            }
            providers.push(provider);
        }
        true
    }

    #[inline(always)]
    fn sole_on(&self, pos: Pos, column: ColumnId) -> Option<Handle> {
        if pos == NOWHERE {
            return None;
        }
        let mut found = self.tree[pos].payload.iter().filter(|member| member.column == column);
        let sole = found.next().filter(|member| !member.is_named && found.next().is_none())?;
        Some(self.slot(*sole).handle())
    }
}
