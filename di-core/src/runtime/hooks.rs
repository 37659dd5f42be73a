//! Calls the hooks of a type that has been erased.

use super::context::{Context, Occasion};
use super::lifecycle::Lifecycle;
use super::queue::Queue;
use crate::meta::{Hook, Hooks, TypeInfo};
use crate::slot::SlotRef;
use crate::world::{InOrder, borrowed};

struct Table {
    call: fn(Hook, SlotRef<'_>, &mut Context<'_>),
    /// A loop compiled for the type, so that its `update` can be inlined.
    update_each: for<'a> fn(InOrder<'a>, &mut Context<'a>),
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
    let Some(mut value) = slot.write::<T>() else {
        return report_busy(cx.queue, cx.occasion, slot);
    };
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
    fn update_each<'a>(mut values: InOrder<'a>, cx: &mut Context<'a>) {
        // A copy, which costs nothing if `update` does not use it.
        let cx = &mut Context { queue: cx.queue, ..*cx };
        // Both loops are here, because LLVM inlines twice as much into a call that is this hot.
        while let Some(chosen) = values.next() {
            chosen.for_each_mut(
                values.upcoming().unwrap_or(chosen),
                #[inline(always)]
                |slot, value: Option<&mut Self>| {
                    cx.current = Some(slot);
                    match value {
                        Some(value) => value.update(cx),
                        None => report_busy(cx.queue, cx.occasion, slot),
                    }
                },
            );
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

    pub(super) fn update_each(&mut self, info: &'static TypeInfo, values: InOrder<'a>) {
        if let Some(table) = info.hooks.table() {
            self.occasion = Occasion::Hook(Hook::Update, info);
            (table.update_each)(values, self);
        }
    }
}

/// Someone outside holds a borrow of the value whose hook was to run.
#[cold]
fn report_busy(queue: &mut Queue, occasion: Occasion, slot: SlotRef<'_>) {
    let fate = format!("given its `{}` hook", occasion.name());
    queue.report(borrowed(slot, &fate, queue.call));
}
