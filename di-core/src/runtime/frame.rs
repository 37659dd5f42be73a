//! Updates and events: the calls that visit many values.

use std::any::Any;

use smallvec::SmallVec;

use super::context::{Context, Occasion};
use super::engine::Engine;
use super::hooks;
use super::lifecycle::Listener;
use crate::dep::Dep;
use crate::error::{Error, Result};
use crate::ledger::Presence;
use crate::meta::Hook;
use crate::need::Call;
use crate::slot::Gate;
use crate::world::borrowed;

impl Engine {
    /// Plays one frame: runs each `update` hook, then applies what they have queued.
    ///
    /// # Errors
    /// Unlike a change, the frame has happened even so. The error lists each queued change that
    /// was refused, in this frame or since the last one.
    #[track_caller]
    pub fn update(&mut self, dt: f32) -> Result<(), Error> {
        self.call(Call::here(&"updated"), |engine| {
            engine.queue.dt = dt;
            engine.update_globals();
            engine.update_columns();
        });
        Error::all(self.take_errors())
    }

    fn update_globals(&mut self) {
        for global in
            self.world.globals.in_order().iter().filter(|global| global.info.has_hook(Hook::Update))
        {
            if let Some(handle) =
                global.handle().filter(|handle| handle.slot().is(Presence::Running))
            {
                hooks::run(&self.world, &mut self.queue, Hook::Update, global.info, handle.slot());
            }
        }
    }

    fn update_columns(&mut self) {
        for index in 0..self.world.schedule.len() {
            let id = self.world.schedule[index];
            if self.world.column(id).info.has_hook(Hook::Update) {
                hooks::update_column(&mut self.world, &mut self.queue, id);
            }
        }
    }

    /// Gives the event to each active [`Listener`] of its type, in update order. Pass it by value:
    /// `&Died` is another type than `Died`.
    ///
    /// # Errors
    /// If a listener is borrowed. Then none hears it.
    #[track_caller]
    pub fn emit<E: Any>(&mut self, event: E) -> Result<(), Error> {
        let call = Call::here(&"emitted");
        self.call(call, |engine| engine.deliver(&event, call))
    }

    pub(super) fn deliver<E: Any>(&mut self, event: &E, call: Call) -> Result<()> {
        let mut listeners = SmallVec::<[Dep<dyn Listener<E>>; 4]>::new();
        self.world.gather(None, call.site, &mut listeners, SmallVec::reserve);
        if let Some(busy) = listeners
            .iter()
            .filter_map(|listener| listener.0.slot())
            .find(|slot| slot.is_borrowed())
        {
            return Err(borrowed(busy, "given an event", call));
        }
        for listener in &listeners {
            let gate = &Gate::new(&self.world, listener.0.slot());
            let mut cx = Context { gate, queue: &mut self.queue, occasion: Occasion::Event };
            listener.borrow_mut().on(event, &mut cx);
        }
        Ok(())
    }
}
