//! The order in which values wake. They are destroyed in the reverse.

use std::rc::Rc;

use super::World;
use super::change::{Change, Placed};
use crate::globals::Global;
use crate::meta::{Hook, TypeInfo};
use crate::order::providers_first;
use crate::slot::Handle;
use crate::store::Member;
use crate::tree::Pos;

/// Values whose hook is to run, in order.
pub(crate) type Hooked = Vec<(&'static TypeInfo, Handle)>;

impl World {
    pub fn to_wake(&self, change: &Change) -> Hooked {
        self.in_waking_order(Hook::Awake, &change.joined, &change.born, &change.attached)
    }

    pub fn to_destroy(&self, change: &Change) -> Hooked {
        let mut hooked =
            self.in_waking_order(Hook::Destroy, &change.left, &change.dead, &change.detached);
        hooked.reverse();
        hooked
    }

    /// Globals without an object, then the values of `objects`, or else `values`.
    pub fn in_waking_order(
        &self,
        hook: Hook,
        globals: &[Rc<Global>],
        objects: &[Pos],
        values: &[Placed],
    ) -> Hooked {
        let globals =
            globals.iter().filter(|global| global.object().is_none() && global.info.has_hook(hook));
        let mut hooked: Hooked =
            globals.filter_map(|global| Some((global.info, global.handle()?))).collect();
        let has_hook = |member: &Member| self.info(*member).has_hook(hook);
        let mut push =
            |member: Member| hooked.push((self.info(member), self.slot(member).handle()));
        if objects.is_empty() {
            values.iter().map(|placed| placed.member).filter(has_hook).for_each(&mut push);
        }
        for &pos in objects {
            let members = self.tree.members(pos);
            if members.iter().filter(|member| has_hook(member)).count() < 2 {
                members.iter().copied().filter(has_hook).for_each(&mut push);
            } else {
                self.providers_first(members).filter(has_hook).for_each(&mut push);
            }
        }
        hooked
    }

    /// Every value with the hook, halted or not, in the whole engine or in the subtree of `top`.
    #[cfg(feature = "state")]
    pub fn in_update_order(&self, hook: Hook, top: Option<crate::id::ObjectId>) -> Hooked {
        let globals = self.globals.in_order();
        let globals = globals.iter().filter(|global| global.info.has_hook(hook));
        let mut hooked: Hooked =
            globals.filter_map(|global| Some((global.info, global.handle()?))).collect();
        for column in self
            .schedule
            .iter()
            .map(|&id| self.column(id))
            .filter(|column| column.info.has_hook(hook))
        {
            for &batch in &*column.in_order(&self.store) {
                let (page, slots) =
                    column.present(&self.store, batch, crate::ledger::Presence::Hidden);
                hooked.extend(page.slots(slots).map(|value| (column.info, value.handle())));
            }
        }
        if let Some(top) =
            top.and_then(|top| self.tree.position(top)).filter(|_| !hooked.is_empty())
        {
            let inside: std::collections::HashSet<_> =
                self.tree.subtree(top).map(|pos| self.tree[pos].id).collect();
            hooked.retain(|(_, value)| inside.contains(&value.slot().record().owner));
        }
        hooked
    }

    fn providers_first(&self, members: &[Member]) -> impl Iterator<Item = Member> {
        let needs = |&user: &Member| {
            let fields = &self.info(user).fields;
            let provides = |&index: &usize| {
                let member = members[index];
                // A manager on this object is found through the globals as well.
                let is_global = self.info(member).is_manager && !member.is_named();
                fields.iter().any(|field| {
                    (field.scope.starts_at_own() || is_global && field.scope.reaches_globals())
                        && self.answers(member, field.key, field.name)
                })
            };
            (0..if fields.is_empty() { 0 } else { members.len() }).filter(provides).collect()
        };
        let needs: Vec<Vec<usize>> = members.iter().map(needs).collect();
        providers_first(&needs).concat().into_iter().map(|index| members[index])
    }
}
