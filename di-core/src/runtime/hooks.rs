//! Calls the hooks of a type that has been erased.

use super::context::{Context, Occasion};
use super::lifecycle::Lifecycle;
use crate::meta::{Hook, Hooks, TypeInfo};
use crate::slot::{Page, SlotRef};
use crate::world::borrowed;

/// Pages, each with a bit for each value to visit.
type Batches<'a> = dyn Iterator<Item = (&'a Page, u64)> + 'a;

struct Table {
    call: fn(Hook, SlotRef<'_>, &mut Context<'_>),
    /// A loop compiled for the type, so that its `update` can be inlined.
    update_each: for<'a> fn(&mut Batches<'a>, &mut Context<'a>),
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
    fn update_each<'a>(batches: &mut Batches<'a>, cx: &mut Context<'a>) {
        for (page, slots) in batches {
            for (slot, value) in page.writer::<Self>(slots) {
                cx.current = Some(slot);
                match value {
                    Some(mut value) => value.update(cx),
                    None => cx.report_busy(),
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

    pub(super) fn update_each(&mut self, info: &'static TypeInfo, batches: &mut Batches<'a>) {
        if let Some(table) = info.hooks.table() {
            self.occasion = Occasion::Hook(Hook::Update, info);
            (table.update_each)(batches, self);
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
