//! What hooks have asked for, until the engine can do it.

use std::collections::VecDeque;
use std::fmt;

use super::engine::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::name::bare;
use crate::need::Call;
use crate::slot::ValueType;
use crate::world::Request;

pub(super) type Job = Box<dyn FnOnce(&mut Engine) -> Result<()>>;

pub(super) enum Action {
    Change(Request),
    Run(Job),
}

pub(super) struct Command {
    pub action: Action,
    pub call: Call,
    pub author: Author,
}

/// The hook that queued a command.
#[derive(Clone, Copy)]
pub(super) struct Author {
    pub ty: Option<&'static ValueType>,
    pub hook: &'static str,
}

impl fmt::Display for Author {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}::{}`", bare(self.ty.map_or("_", ValueType::name)), self.hook)
    }
}

pub(crate) struct Queue {
    pub(super) commands: VecDeque<Command>,
    pub(super) deferred: VecDeque<Command>,
    /// Whether a deferred closure is running. The engine calls in it leave the rest to its caller.
    pub(super) is_deferring: bool,
    pub(super) errors: Vec<Error>,
    pub(super) dt: f32,
    /// The engine call in progress.
    pub(super) call: Call,
    pub(super) limit: usize,
}

impl Queue {
    pub(super) fn new(limit: usize, call: Call) -> Self {
        let (commands, deferred, errors) = Default::default();
        Self { commands, deferred, is_deferring: false, errors, dt: 0.0, call, limit }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.commands.len() + self.deferred.len()
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(Command, bool)> {
        match self.commands.pop_front() {
            Some(command) => Some((command, false)),
            None if self.is_deferring => None,
            None => Some((self.deferred.pop_front()?, true)),
        }
    }

    #[cold]
    pub(super) fn report(&mut self, error: Error) {
        log::error!("{error}");
        self.errors.push(error);
    }

    pub(super) fn discard(&mut self) {
        self.commands.clear();
        self.deferred.clear();
    }

    /// Gives up on a queue that feeds itself.
    #[cold]
    pub(super) fn cut(&mut self, next: &Command) {
        let (author, limit) = (next.author, self.limit);
        let text = format!(
            "{author} kept queueing: after {limit} follow-ups, the rest of the queue was dropped"
        );
        let advice = "end the loop, or raise the limit with `Engine::builder().queue_limit(..)`";
        self.report(Error::new(ErrorKind::Queue, text).note(next.call).help(advice));
        self.discard();
    }
}
