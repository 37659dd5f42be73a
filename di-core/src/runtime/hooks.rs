//! Calls the hooks of a type that has been erased.

use super::context::{Context, Occasion};
use super::lifecycle::Lifecycle;
use crate::meta::{Hook, Hooks, TypeInfo};
use crate::slot::{Handle, SlotRef, Writer};
use crate::world::{HALTED, borrowed};

struct Table {
    call: fn(Hook, SlotRef<'_>, &mut Context<'_>),
    /// A loop compiled for the type, so that its `update` can be inlined.
    update_each: for<'a> fn(&'a [Handle], &mut Context<'a>),
}

impl Hooks {
    /// The hooks of `T`.
    pub const fn of<T: Lifecycle>() -> Self {
        Self(Some(
            const { &Table { call: call::<T>, update_each: <T as UpdateEach>::update_each } },
        ))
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

/// A method rather than a function, because rustc compiles a method in the same unit as its type's
/// other methods, and only there is `update` sure to be inlined.
trait UpdateEach: Lifecycle + Sized {
    fn update_each<'a>(values: &'a [Handle], cx: &mut Context<'a>) {
        let mut writer = Writer::<Self>::new();
        // Two loops, because LLVM inlines twice as much into a call that it takes to be this hot.
        for mut batch in values.chunks(1024) {
            // A slice pattern costs no calls in a debug build, where an iterator does.
            while let [handle, rest @ ..] = batch {
                batch = rest;
                Handle::prefetch(rest);
                let slot = handle.slot();
                cx.current = Some(slot);
                match writer.write(slot, HALTED) {
                    Some(mut value) => value.update(cx),
                    None if slot.flags() & HALTED == 0 => cx.report_busy(),
                    None => {}
                }
            }
        }
    }
}

impl<T: Lifecycle> UpdateEach for T {}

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
