//! Calls the hooks of a type that has been erased.

use super::context::{Context, Occasion};
use super::lifecycle::Lifecycle;
use crate::meta::{Hook, Hooks, TypeInfo};
use crate::slot::{Handle, SlotRef};
use crate::world::{HALTED, borrowed};

struct Table {
    call: fn(Hook, SlotRef<'_>, &mut Context<'_>),
    /// A loop compiled for the type, so that its `update` can be inlined.
    update_each: for<'a> fn(&'a [Handle], &mut Context<'a>),
}

impl Hooks {
    /// The hooks of `T`.
    pub const fn of<T: Lifecycle>() -> Self {
        Self(Some(const { &Table { call: call::<T>, update_each: update_each::<T> } }))
    }

    fn table(self) -> Option<&'static Table> {
        self.0?.downcast_ref()
    }
}

fn call<T: Lifecycle>(hook: Hook, slot: SlotRef<'_>, cx: &mut Context<'_>) {
    let Some(mut value) = slot.write::<T>() else { return cx.report_busy() };
    match hook {
        Hook::Awake => value.awake(cx),
        Hook::Update => value.update(cx),
        Hook::Destroy => value.destroy(cx),
        Hook::Restored => value.restored(cx),
    }
}

fn update_each<'a, T: Lifecycle>(mut values: &'a [Handle], cx: &mut Context<'a>) {
    // A slice pattern costs no calls in a debug build, where an iterator does.
    while let [handle, rest @ ..] = values {
        values = rest;
        let slot = handle.slot();
        if slot.flags() & HALTED == 0 {
            cx.current = Some(slot);
            match slot.write::<T>() {
                Some(mut value) => value.update(cx),
                None => cx.report_busy(),
            }
        }
    }
}

impl<'a> Context<'a> {
    pub(crate) fn run(&mut self, hook: Hook, info: &'static TypeInfo, slot: SlotRef<'a>) {
        if let Some(table) = info.hooks.table().filter(|_| info.has_hook(hook)) {
            (self.current, self.occasion) = (Some(slot), Occasion::Hook(hook, info));
            (table.call)(hook, slot, self);
        }
    }

    pub(super) fn update_each(&mut self, info: &'static TypeInfo, values: &'a [Handle]) {
        if let Some(table) = info.hooks.table() {
            self.occasion = Occasion::Hook(Hook::Update, info);
            (table.update_each)(values, self);
        }
    }

    /// Someone outside holds a borrow of the value whose hook was to run.
    #[cold]
    fn report_busy(&mut self) {
        if let Some(slot) = self.current {
            let fate = format!("given its `{}` hook", self.occasion.name());
            self.queue.report(borrowed(slot, &fate, self.queue.call));
        }
    }
}
