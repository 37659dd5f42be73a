//! Follows one call of the engine in the model, and checks each hook that ran against the rules.

use std::collections::VecDeque;

use di_core::{Error, ErrorKind};

use super::kinds::Kind;
use super::naive::{LAZY, Placed, World};
use super::op::Op;
use super::order::Order;
use super::probe::{Fields, Tag};
use super::stage::{Act, Entry, Hook, with_stage};

#[derive(Debug)]
pub enum Outcome {
    Returned(Result<(), Error>),
    Panicked,
}

/// Each reason that the engine may give for a refusal.
type Reasons = Vec<ErrorKind>;

pub struct Oracle<'a> {
    world: &'a mut World,
    /// The value that is borrowed from outside, and whether mutably.
    borrowed: Option<(Tag, bool)>,
    record: VecDeque<Entry>,
    queue: VecDeque<Act>,
    deferred: VecDeque<Act>,
    errors: usize,
    panicked: bool,
}

impl<'a> Oracle<'a> {
    pub fn new(world: &'a mut World, borrowed: Option<(Tag, bool)>) -> Self {
        let record = with_stage(|stage| std::mem::take(&mut stage.record));
        let (queue, deferred) = Default::default();
        Self { world, borrowed, record, queue, deferred, errors: 0, panicked: false }
    }

    pub fn follow_start(mut self) {
        self.hooks(Hook::Awake, self.world.values.clone());
        self.expect_no_more_hooks();
    }

    pub fn follow_end(mut self, panicked: bool) {
        self.hooks(Hook::Destroy, self.world.values.clone());
        self.expect_no_more_hooks();
        assert_eq!(panicked, self.panicked);
    }

    /// `op` is `None` for a frame. `errors` counts those that `take_errors` gave afterwards.
    pub fn follow_call(mut self, op: Option<&Op>, outcome: Outcome, errors: usize) {
        let verdict = match op {
            Some(op) => self.apply(op),
            None => {
                self.hooks(Hook::Update, self.shown(true));
                Ok(())
            }
        };
        self.drain();
        self.expect_no_more_hooks();
        let Outcome::Returned(result) = outcome else {
            return assert!(self.panicked, "no hook panicked");
        };
        assert!(!self.panicked, "a hook's panic was swallowed");
        match (verdict, result) {
            (_, result) if op.is_none() => {
                assert_eq!((result.is_err(), errors), (self.errors > 0, 0), "{result:?}");
            }
            (Ok(()), Ok(())) => assert_eq!(errors, self.errors, "queued changes that were refused"),
            (Err(reasons), Err(error)) if reasons.contains(&error.kind()) => {}
            (verdict, result) => panic!("the model says {verdict:?}, and the engine {result:?}"),
        }
    }

    fn expect_no_more_hooks(&self) {
        assert!(self.record.is_empty(), "hooks ran without cause: {:?}", self.record);
    }

    fn is_borrowed(&self, it: &Placed) -> bool {
        self.borrowed.is_some_and(|(tag, _)| tag == it.value.tag)
    }

    fn shown(&self, unpaused: bool) -> Vec<Placed> {
        let mut values = self.world.values.clone();
        values.retain(|it| {
            self.world.lineage(it.object).all(|it| !(it.inactive || unpaused && it.paused))
        });
        values
    }

    fn drain(&mut self) {
        while !self.panicked
            && let Some(act) = self.queue.pop_front().or_else(|| self.deferred.pop_front())
        {
            match act {
                Act::Queue(op) | Act::Defer(op) => {
                    let is_refused = self.apply(&op).is_err();
                    self.errors += usize::from(is_refused);
                }
                Act::Later(tag) => self.hooks(Hook::Later, Vec::from_iter(self.world.value(tag))),
                Act::Fetch(_) | Act::Panic => unreachable!(),
            }
        }
    }

    fn apply(&mut self, op: &Op) -> Result<(), Reasons> {
        if let Op::Emit = op {
            let listeners = self.shown(false);
            if listeners.iter().any(|it| it.value.kind.has_hooks() && self.is_borrowed(it)) {
                return Err(vec![ErrorKind::Borrowed]);
            }
            self.hooks(Hook::Event, listeners);
            return Ok(());
        }
        let mut after = self.judge(op)?;
        let only_in = |a: &World, b: &World| -> Vec<Placed> {
            a.values.iter().copied().filter(|it| !b.values.contains(it)).collect()
        };
        let (leaving, arriving) = (only_in(self.world, &after), only_in(&after, self.world));

        self.world.is_lazy_built = after.is_lazy_built;
        self.hooks(Hook::Destroy, leaving);
        // A lazy manager that those hooks built stays only if its needs are still met.
        after.is_lazy_built = self.world.is_lazy_built && can_build_lazy(&after);
        *self.world = after;
        self.hooks(Hook::Awake, arriving);
        Ok(())
    }

    /// The world after a change, unless it must be refused.
    fn judge(&self, op: &Op) -> Result<World, Reasons> {
        let mut after = self.world.clone();
        after.edit(op).map_err(|reason| vec![reason])?;
        let needs_lazy = after.built().any(|user| after.fields(user).concat().contains(&LAZY));
        after.is_lazy_built |= needs_lazy;

        let mut reasons: Reasons = after.built().flat_map(|user| after.unmet(user)).collect();
        if let Some(it) = self.world.values.iter().find(|it| self.is_borrowed(it))
            && (!after.values.contains(it) || after.fields(*it) != self.world.fields(*it))
        {
            reasons.push(ErrorKind::Borrowed);
        }
        if reasons.is_empty() { Ok(after) } else { Err(reasons) }
    }

    /// Expects the hook of each of these values to be next in the record.
    fn hooks(&mut self, hook: Hook, mut due: Vec<Placed>) {
        due.retain(|it| hook == Hook::Later || it.value.kind.has_hooks());
        let busy = due.extract_if(.., |it| self.is_borrowed(it)).count();
        self.errors += busy;
        if due.is_empty() {
            return;
        }
        let world = self.world.clone();
        let order = Order::new(&world);
        // A change completes in spite of a panic. A frame or an event does not.
        let completes = matches!(hook, Hook::Awake | Hook::Destroy);
        while !due.is_empty() && (completes || !self.panicked) {
            let entry = self.record.pop_front();
            let entry = entry.unwrap_or_else(|| panic!("{hook:?} did not run for {due:?}"));
            let index = due.iter().position(|it| (it.value.tag, hook) == (entry.tag, entry.hook));
            let it =
                due.remove(index.unwrap_or_else(|| panic!("{hook:?} of {due:?}, not {entry:?}")));
            let skipped = due.iter().find(|&&other| match hook {
                Hook::Awake => order.wakes_before(other, it),
                Hook::Destroy => order.wakes_before(it, other),
                _ => order.updates_before(other, it),
            });
            assert_eq!(skipped, None, "{hook:?} of {it:?} ran too early");
            assert_eq!((entry.object, &entry.fields), (it.object, &self.sights(it)), "{entry:?}");
            entry.acts.into_iter().for_each(|act| self.note(act));
        }
    }

    fn sights(&self, user: Placed) -> Fields {
        let see = |tag| {
            if self.borrowed == Some((tag, true)) { Err(ErrorKind::Borrowed) } else { Ok(tag) }
        };
        self.world
            .fields(user)
            .into_iter()
            .map(|tags| tags.into_iter().map(see).collect())
            .collect()
    }

    fn note(&mut self, act: Act) {
        match act {
            Act::Queue(_) | Act::Later(_) => self.queue.push_back(act),
            Act::Defer(_) => self.deferred.push_back(act),
            Act::Panic => self.panicked = true,
            Act::Fetch(succeeded) => self.fetch(succeeded),
        }
    }

    fn fetch(&mut self, succeeded: bool) {
        self.world.is_lazy_built |= can_build_lazy(self.world);
        let is_there = self.world.built().any(|it| it.is_global() && it.value.kind == Kind::Cache);
        assert_eq!(succeeded, is_there, "a hook asked for the lazy manager");
    }
}

fn can_build_lazy(world: &World) -> bool {
    world.value(LAZY).is_some_and(|lazy| world.unmet(lazy).next().is_none())
}
