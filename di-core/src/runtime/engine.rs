//! The engine's own life: made, woken and torn down.

use std::fmt;
use std::rc::Rc;

use super::apply::Postponed;
use super::queue::Queue;
use crate::error::Error;
use crate::globals::{Event, Globals, Listed, Running, trace};
use crate::meta::Hook;
use crate::need::Call;
use crate::tree::{Pos, ROOT};
use crate::world::{Change, World};

/// Owns a game's managers and its tree of objects, and keeps every marked field filled.
///
/// Each change is whole or nothing: `Err` means that nothing happened. A change is refused if it
/// would leave a required field without a provider, give a single field two, or touch a value that
/// is borrowed.
///
/// Engines share nothing, so tests run in parallel. An engine stays on its thread. Dropping it runs
/// every `destroy` hook before anything is dropped.
///
/// ```
/// # use di_core::prelude::*;
/// #[singleton]
/// #[derive(Default)]
/// struct Clock(f32);
///
/// impl Lifecycle for Clock {
///     fn update(&mut self, cx: &mut Context) {
///         self.0 += cx.dt();
///     }
/// }
///
/// # fn main() -> Result<(), di_core::Error> {
/// let mut engine = Engine::new()?;
/// engine.update(0.5)?;
/// assert_eq!(engine.global::<Clock>()?.borrow().0, 0.5);
/// # Ok(()) }
/// ```
pub struct Engine {
    pub(crate) world: World,
    pub(super) queue: Queue,
    pub(super) spare_change: Option<Box<Change>>,
    /// What snapshots keep between calls.
    #[cfg(feature = "state")]
    pub(crate) mirror: std::cell::OnceCell<Rc<dyn std::any::Any>>,
    _listed: Listed,
}

impl Engine {
    /// Takes over globals that are built and filled, and wakes them.
    pub(crate) fn wake(globals: Rc<Globals>, queue_limit: usize, call: Call) -> Self {
        let mut engine = Self {
            _listed: Listed::new(&globals),
            world: World::new(globals),
            queue: Queue::new(queue_limit, call),
            spare_change: None,
            #[cfg(feature = "state")]
            mirror: std::cell::OnceCell::new(),
        };
        engine.call(call, |engine| {
            let globals = engine.world.globals.wake_together();
            let mut panic = Postponed::default();
            engine.run_hooks(
                Hook::Awake,
                &engine.world.in_waking_order(Hook::Awake, &globals, &[], &[]),
                &mut panic,
            );
            panic.resume();
        });
        engine
    }

    /// Takes the errors of the queued changes that were refused since the last
    /// [`update`](Self::update), which would otherwise return them.
    pub fn take_errors(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.queue.errors)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _running = Running::enter(&self.world.globals);
        let mut panic = Postponed::default();
        let objects: Vec<Pos> = self.world.tree.subtree(ROOT).collect();
        let mut globals = self.world.globals.in_teardown_order();
        globals.reverse();
        let mut dying = self.world.in_waking_order(Hook::Destroy, &globals, &objects, &[]);
        dying.reverse();
        self.run_hooks(Hook::Destroy, &dying, &mut panic);
        panic.run(|| self.queue.discard());

        // The hooks may have built lazy managers, so the order is worked out anew.
        let (globals, site) = (self.world.globals.in_teardown_order(), self.queue.call.site);
        for &pos in objects.iter().rev() {
            for index in (0..self.world.tree.members(pos).len()).rev() {
                let member = self.world.tree.members(pos)[index];
                panic.run(|| self.world.drop_values(member, 1, None));
            }
        }
        for global in globals {
            if global.handle().is_some() {
                trace(Event::Removed, global.info.ty.name(), global.name(), site);
            }
            self.world.globals.retire(&global);
            panic.run(|| drop(global.take().map(|value| value.removed_at(None))));
        }
        if !std::thread::panicking() {
            panic.resume();
        }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("objects", &self.world.tree.subtree(ROOT).count())
            .field("globals", &self.world.globals.members().len())
            .finish_non_exhaustive()
    }
}
