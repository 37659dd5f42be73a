//! Runs an engine's calls: a change with its hooks, then the queue, whatever panics.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::engine::Engine;
use super::hooks;
use super::queue::Action;
use crate::error::{Result, Site};
use crate::globals::Running;
use crate::id::ObjectId;
use crate::meta::Hook;
use crate::need::Call;
use crate::object::GameObject;
use crate::world::{Change, Hooked, Request, World};

/// The first panic of users' code during a change. It waits until the change is whole.
#[derive(Default)]
pub(crate) struct Postponed(Option<Box<dyn Any + Send>>);

impl Postponed {
    /// Returns whether `body` ran to its end.
    #[inline]
    pub fn run(&mut self, body: impl FnOnce()) -> bool {
        let Err(panic) = catch_unwind(AssertUnwindSafe(body)) else { return true };
        self.0.get_or_insert(panic);
        false
    }

    #[cfg(feature = "state")]
    pub fn is_pending(&self) -> bool {
        self.0.is_some()
    }

    #[inline]
    pub fn resume(self) {
        if let Some(panic) = self.0 {
            resume_unwind(panic);
        }
    }
}

impl Engine {
    /// Runs `body` as one call of this engine, and then what its hooks have queued.
    #[inline(always)]
    pub(crate) fn call<R>(&mut self, call: Call, body: impl FnOnce(&mut Self) -> R) -> R {
        let _running = Running::enter(&self.world.globals);
        let outer = (self.queue.is_deferring, self.queue.dt, self.queue.call);
        self.queue.call = call;
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let result = body(self);
            if self.queue.len() > 0 {
                self.drain();
            }
            result
        }));
        (self.queue.is_deferring, self.queue.dt, self.queue.call) = outer;
        outcome.unwrap_or_else(|panic| {
            self.queue.discard();
            resume_unwind(panic)
        })
    }

    fn drain(&mut self) {
        // What the hooks of the call itself queued is bounded by their number.
        let mut allowance = self.queue.len().saturating_add(self.queue.limit);
        while let Some((command, is_deferred)) = self.queue.pop() {
            let Some(rest) = allowance.checked_sub(1) else { return self.queue.cut(&command) };
            allowance = rest;
            self.queue.is_deferring |= is_deferred;
            let result = match command.action {
                Action::Change(request) => self.apply_request(request, command.call).map(drop),
                Action::Run(job) => job(self),
            };
            self.queue.is_deferring &= !is_deferred;
            if let Err(error) = result {
                self.queue.report(error.note(format_args!("queued by {}", command.author)));
            }
        }
    }

    /// A change that a user makes from outside any hook.
    pub(super) fn request(&mut self, request: Request, call: Call) -> Result<ObjectId> {
        self.call(call, |engine| engine.apply_request(request, call))
    }

    // Games call these two far more than the rest, and a `Request` is slow to pass around.
    pub(super) fn spawn_now(
        &mut self,
        parent: ObjectId,
        object: GameObject,
        site: Site,
    ) -> Result<ObjectId> {
        let call = Call { verb: &"spawned", site };
        self.call(call, |engine| {
            engine
                .apply(call, |world, change| world.stage_spawn(change, parent, object, None, call))
        })
    }

    pub(super) fn destroy_now(&mut self, id: ObjectId, site: Site) -> Result<()> {
        let call = Call { verb: &"destroyed", site };
        self.call(call, move |engine| {
            engine.apply(call, move |world, change| world.stage_destroy(change, id, call))
        })
    }

    fn apply_request(&mut self, request: Request, call: Call) -> Result<ObjectId> {
        self.apply(call, |world, change| world.stage(request, change, call))
    }

    #[inline(always)]
    fn apply<R>(
        &mut self,
        call: Call,
        stage: impl FnOnce(&mut World, &mut Change) -> Result<R>,
    ) -> Result<R> {
        let (result, mut change) = self.prepare(call, |world, change| {
            let result = stage(world, change)?;
            world.plan(change, call).map(|()| result)
        })?;
        let mut panic = Postponed::default();
        if !(change.may_run(Hook::Destroy) | change.may_run(Hook::Awake)) {
            self.world.commit(&mut change, call.site);
            self.recycle(change, &mut panic, call);
        } else {
            self.commit_with_hooks(change, &mut panic, call);
        }
        panic.resume();
        Ok(result)
    }

    fn commit_with_hooks(&mut self, mut change: Box<Change>, panic: &mut Postponed, call: Call) {
        let mut unbuilt = Vec::new();
        if change.may_run(Hook::Destroy) {
            if !(change.joined.is_empty() && change.left.is_empty()) {
                unbuilt = self.world.globals.unbuilt();
            }
            // Only now is it known that the change stands, but these hooks see the world before it.
            self.world.rewind(&mut change);
            self.run_hooks(Hook::Destroy, &self.world.to_destroy(&change), panic);
            self.world.replay(&mut change);
        }
        let waking = self.world.to_wake(&change);
        self.world.commit(&mut change, call.site);
        if !unbuilt.is_empty() {
            panic.run(|| self.world.globals.catch_up(unbuilt, call));
        }
        self.recycle(change, panic, call);
        self.run_hooks(Hook::Awake, &waking, panic);
    }

    /// Stages a change. If that fails or panics, the world is as it was.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn prepare<R>(
        &mut self,
        call: Call,
        stage: impl FnOnce(&mut World, &mut Change) -> Result<R>,
    ) -> Result<(R, Box<Change>)> {
        let mut change = self.spare_change.take().unwrap_or_default();
        self.world.begin(&mut change);
        let (mut panic, mut outcome) = (Postponed::default(), None);
        panic.run(|| outcome = Some(stage(&mut self.world, &mut change)));
        match outcome {
            Some(Ok(result)) => Ok((result, change)),
            failure => {
                self.abandon(change, panic, call);
                Err(failure.and_then(Result::err).expect("a panic has been resumed"))
            }
        }
    }

    #[cold]
    pub(super) fn abandon(&mut self, mut change: Box<Change>, mut panic: Postponed, call: Call) {
        self.world.abandon(&mut change);
        self.recycle(change, &mut panic, call);
        panic.resume();
    }

    /// Drops the values that a change has removed, and keeps its record for the next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn recycle(&mut self, mut change: Box<Change>, panic: &mut Postponed, call: Call) {
        while change.has_leavers() && !panic.run(|| self.world.drop_leavers(&mut change, call.site))
        {
        }
        if change.reset() {
            self.spare_change = Some(change);
        }
    }

    /// A panic in one hook does not keep the others from running, so each runs exactly once.
    pub(crate) fn run_hooks(&mut self, hook: Hook, hooked: &Hooked, panic: &mut Postponed) {
        for (info, handle) in hooked {
            panic.run(|| hooks::run(&self.world, &mut self.queue, hook, info, handle.slot()));
        }
    }
}
