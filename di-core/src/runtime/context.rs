//! What a hook can see and ask for.

use std::any::{Any, TypeId};
use std::fmt;

use super::queue::{Action, Author, Command, Queue};
use crate::dep::{Dep, refusal};
use crate::error::{Error, ErrorKind};
use crate::id::ObjectId;
use crate::meta::{Hook, TypeInfo};
use crate::need::Call;
use crate::runtime::Engine;
use crate::slot::{Gate, SlotRef};
use crate::world::World;

/// A hook's view of its engine.
///
/// Look-ups answer at once, and never find the value whose hook is running. Changes, events and
/// [`later`](Self::later) calls are queued, and apply in order after all the hooks of this engine
/// call. One that is refused is dropped whole, and its error comes out of [`Engine::update`].
pub struct Context<'a> {
    /// Leads to the world, and to the value whose hook is running.
    pub(super) gate: &'a Gate<'a, World>,
    pub(super) queue: &'a mut Queue,
    pub(super) occasion: Occasion,
}

#[derive(Clone, Copy)]
pub(super) enum Occasion {
    Hook(Hook, &'static TypeInfo),
    Event,
    Later,
}

impl Occasion {
    pub fn name(self) -> &'static str {
        match self {
            Self::Hook(hook, _) => hook.name(),
            Self::Event => "on",
            Self::Later => "later",
        }
    }
}

impl<'a> Context<'a> {
    /// What was passed to [`Engine::update`], or zero outside a frame.
    #[inline(always)]
    pub fn dt(&self) -> f32 {
        self.queue.dt
    }

    /// The object that this value is on. For a manager without one, the default id, which names nothing.
    #[inline]
    pub fn object(&self) -> ObjectId {
        self.gate.current().map_or(ObjectId::NONE, |slot| slot.record().owner)
    }

    /// Queues an event for each active [`Listener`](crate::Listener) of its type, this value included.
    #[track_caller]
    pub fn emit<E: Any>(&mut self, event: E) {
        let call = Call::here(&"emitted");
        self.push(Action::Run(Box::new(move |engine| engine.deliver(&event, call))), call);
    }

    /// Queues a call on another value, for when no hook has it borrowed. If the value is gone by
    /// then, nothing happens. The closure's context is that value's.
    ///
    /// ```
    /// # use di_core::prelude::*;
    /// #[derive(Behavior)]
    /// struct Fighter {
    ///     hp: i32,
    /// }
    ///
    /// impl Lifecycle for Fighter {
    ///     fn update(&mut self, cx: &mut Context) {
    ///         for foe in cx.all::<Fighter>() {
    ///             cx.later(&foe, |foe, cx| {
    ///                 foe.hp -= 1;
    ///                 if foe.hp == 0 {
    ///                     cx.destroy(cx.object());
    ///                 }
    ///             });
    ///         }
    ///     }
    /// }
    /// ```
    #[track_caller]
    pub fn later<T: ?Sized + 'static>(
        &mut self,
        dep: &Dep<T>,
        body: impl FnOnce(&mut T, &mut Context) + 'static,
    ) {
        let (dep, call) = (dep.clone(), Call::here(&"queued"));
        let job = move |engine: &mut Engine| match dep.0.write(call.site) {
            Some(mut value) => {
                let gate = &Gate::new(&engine.world, dep.0.slot());
                body(
                    &mut value,
                    &mut Context { gate, queue: &mut engine.queue, occasion: Occasion::Later },
                );
                Ok(())
            }
            None if dep.0.slot().is_some() && !dep.is_alive() => Ok(()),
            None => Err(refusal(dep.0.slot(), std::any::type_name::<T>(), call.site)),
        };
        self.push(Action::Run(Box::new(job)), call);
    }

    /// Runs a closure on the engine itself, after the rest of the queue, when the frame is whole.
    /// It may save or load. Its error comes out of [`Engine::update`], as that error's `source`.
    ///
    /// To reach this value again from the closure, fetch it: `engine.global::<Self>()?` for a
    /// manager, or `engine.get::<Self>(id)?` with the id from [`object`](Self::object).
    #[track_caller]
    pub fn defer(
        &mut self,
        body: impl FnOnce(&mut Engine) -> Result<(), Box<dyn std::error::Error + Send + Sync>> + 'static,
    ) {
        let call = Call::here(&"deferred");
        let job = move |engine: &mut Engine| {
            body(engine).map_err(|cause| {
                Error::new(ErrorKind::Deferred, format!("a deferred closure failed: {cause}"))
                    .note(call)
                    .caused_by(cause)
            })
        };
        if let Some(author) = self.author(call) {
            self.queue.deferred.push_back(Command {
                action: Action::Run(Box::new(job)),
                call,
                author,
            });
        }
    }

    pub(super) fn push(&mut self, action: Action, call: Call) {
        if let Some(author) = self.author(call) {
            self.queue.commands.push_back(Command { action, call, author });
        }
    }

    /// Who is queueing, if they may.
    #[inline]
    pub(super) fn author(&mut self, call: Call) -> Option<Author> {
        let author =
            Author { ty: self.gate.current().map(SlotRef::ty), hook: self.occasion.name() };
        if !matches!(self.occasion, Occasion::Hook(Hook::Restored, _)) {
            return Some(author);
        }
        let text =
            format!("{author} may not queue anything, as that would change the restored state");
        self.queue.report(
            Error::new(ErrorKind::Queue, text).note(call).help("do it in the next `update`"),
        );
        None
    }

    /// A default hook calls this, so that its type is not visited for it again. A hook may also be
    /// called by hand, with the context of another hook or of another value.
    #[inline]
    pub(super) fn skip_from_now_on(&self, hook: Hook, ty: TypeId) {
        if let Occasion::Hook(running, info) = self.occasion
            && running == hook
            && info.ty.id() == ty
            && info.has_hook(hook)
        {
            info.forget_hook(hook);
        }
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("object", &self.object())
            .field("dt", &self.dt())
            .finish_non_exhaustive()
    }
}
