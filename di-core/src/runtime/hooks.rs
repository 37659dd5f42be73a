//! Calls the hooks of a type that has been erased.

use super::context::{Context, Occasion};
use super::lifecycle::Lifecycle;
use super::queue::Queue;
use crate::ledger::Presence;
use crate::meta::{Hook, Hooks, TypeInfo};
use crate::slot::{Gate, MOST_STOPS, Route, SlotRef, Visit};
use crate::store::ColumnId;
use crate::world::{World, borrowed};

struct Table {
    call: fn(Hook, SlotRef<'_>, &mut Context<'_>),
    /// A loop compiled for the type, so that its `update` can be inlined.
    update_each: fn(Route<'_, World>, &mut Queue, &'static TypeInfo),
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
    fn update_each(route: Route<'_, World>, queue: &mut Queue, info: &'static TypeInfo) {
        // Made here, so that they cost nothing if `update` does not use them.
        let (visit, occasion) = (Visit::of(route), Occasion::Hook(Hook::Update, info));
        let cx = &mut Context { gate: visit.gate(), queue, occasion };
        visit.for_each_mut(
            #[inline(always)]
            |value: Result<&mut Self, SlotRef<'_>>| match value {
                Ok(value) => value.update(cx),
                Err(slot) => report_busy(cx.queue, cx.occasion, slot),
            },
        );
    }
}

impl<T: Lifecycle> UpdateEach for T {}

/// Runs one hook of one value, if its type has that hook.
pub(super) fn run(
    world: &World,
    queue: &mut Queue,
    hook: Hook,
    info: &'static TypeInfo,
    slot: SlotRef<'_>,
) {
    if let Some(table) = info.hooks.table().filter(|_| info.has_hook(hook)) {
        let (gate, occasion) = (&Gate::new(world, Some(slot)), Occasion::Hook(hook, info));
        (table.call)(hook, slot, &mut Context { gate, queue, occasion });
    }
}

/// Updates a column's running values, in attach order.
pub(super) fn update_column(world: &mut World, queue: &mut Queue, id: ColumnId) {
    let info = world.column(id).info;
    let Some(table) = info.hooks.table() else { return };
    let len = world.column(id).in_order(&world.store).len();
    for from in (0..len).step_by(MOST_STOPS) {
        Route::plan(
            world,
            info.ty,
            |world, stops| {
                let (store, column) = (&world.store, world.column(id));
                for &batch in &column.in_order(store)[from..len.min(from + MOST_STOPS)] {
                    let (page, slots) = column.present(store, batch, Presence::Running);
                    if slots != 0 {
                        stops.push(page, slots);
                    }
                }
            },
            |route| (table.update_each)(route, queue, info),
        );
    }
}

/// Someone outside holds a borrow of the value whose hook was to run.
#[cold]
fn report_busy(queue: &mut Queue, occasion: Occasion, slot: SlotRef<'_>) {
    let fate = format!("given its `{}` hook", occasion.name());
    queue.report(borrowed(slot, &fate, queue.call));
}
