//! The quick way to wire the usual field: one provider of a concrete type, in the first place that
//! it looks. Whatever else a field finds is left to the full search.

use std::any::TypeId;

use super::World;
use super::change::Placed;
use super::column::Column;
use crate::meta::{Arity, Scope, TypeInfo, Wires};
use crate::slot::SlotRef;
use crate::store::{ColumnId, Member};

const MOST_FIELDS: usize = 16;

/// Where each of a type's marked fields looks first, beside the field's index.
#[derive(Default)]
pub(super) struct Shortcuts {
    own: Vec<(usize, ColumnId)>,
    parent: Vec<(usize, ColumnId)>,
    global: Vec<(usize, TypeId)>,
}

type Found<'a> = [Option<SlotRef<'a>>; MOST_FIELDS];

impl World {
    /// Works out a column's shortcuts anew, from the columns that there are now.
    pub(super) fn find_shortcuts(&mut self, id: ColumnId) {
        self.columns[usize::from(id)].shortcuts = self.shortcuts_of(self.column(id).info);
    }

    fn shortcuts_of(&self, info: &TypeInfo) -> Option<Shortcuts> {
        let mut found = Shortcuts::default();
        for (index, field) in info.fields.iter().enumerate() {
            let column = self.own_column(field.key);
            match field.scope {
                _ if field.name.is_some() || field.arity == Arity::Many => return None,
                Scope::Parent | Scope::ParentRecursive => found.parent.push((index, column?)),
                // From here on, a value might find itself.
                _ if field.key == info.ty.id() => return None,
                Scope::Global => found.global.push((index, field.key)),
                Scope::Own | Scope::Recursive => found.own.push((index, column?)),
            }
        }
        (info.fields.len() <= MOST_FIELDS).then_some(found)
    }

    /// Fills the new values whose fields all have a shortcut, and leaves the others in `unwired`.
    #[inline(never)]
    pub(super) fn wire_by_shortcuts(&self, unwired: &mut Vec<Placed>) {
        let (globals, mut found) = (self.globals.shelf(), Found::default());
        let (list, mut next, mut left) = (&mut unwired[..], 0, 0);
        while let Some(&first) = list.get(next) {
            // Siblings of one type differ only in what they find on their own objects.
            let (column, parent) =
                (self.store.column(first.member), self.tree[first.pos].links.parent);
            let Column { info, shortcuts, .. } = self.column(column);
            let shortcuts = shortcuts.as_ref().filter(|shortcuts| {
                find_each(&shortcuts.global, &mut found, |key| globals.sole_slot(key))
                    && find_each(&shortcuts.parent, &mut found, |column| {
                        self.sole_among(self.tree.members(self.tree.parent(first.pos)?), column)
                    })
            });
            while let Some(&Placed { pos, member }) = list.get(next)
                && self.store.column(member) == column
                && self.tree[pos].links.parent == parent
            {
                next += 1;
                let members = self.tree.members(pos);
                let own = |column| self.sole_among(members, column);
                if shortcuts.is_some_and(|shortcuts| find_each(&shortcuts.own, &mut found, own)) {
                    info.fill(self.slot(member), Wires::lent(&found));
                } else {
                    list[left] = Placed { pos, member };
                    left += 1;
                }
            }
        }
        unwired.truncate(left);
    }

    #[inline(always)]
    fn sole_among(&self, members: &[Member], column: ColumnId) -> Option<SlotRef<'_>> {
        let mut sole = None;
        for &member in members {
            if self.store.column(member) == column && sole.replace(member).is_some() {
                return None;
            }
        }
        sole.filter(|member| !member.is_named()).map(|member| self.slot(member))
    }
}

/// Returns whether each of the fields has found its provider.
#[inline(always)]
fn find_each<'a, K: Copy>(
    fields: &[(usize, K)],
    found: &mut Found<'a>,
    find: impl Fn(K) -> Option<SlotRef<'a>>,
) -> bool {
    for &(index, key) in fields {
        let Some(provider) = find(key) else { return false };
        found[index % MOST_FIELDS] = Some(provider);
    }
    true
}
