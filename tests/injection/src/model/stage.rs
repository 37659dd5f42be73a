//! What the hooks of a game share: their dice, the record of what they did, and who is alive.

use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};
use std::panic::resume_unwind;
use std::rc::Rc;

use di_core::prelude::*;

use super::dice::Dice;
use super::kinds::Cache;
use super::op::{Key, Op};
use super::probe::{Fields, Handle, Probe, Tag};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hook {
    Awake,
    Update,
    Destroy,
    Event,
    Later,
}

#[derive(Debug)]
pub enum Act {
    Queue(Op),
    Defer(Op),
    Later(Tag),
    /// Asked for the lazy manager, with this success.
    Fetch(bool),
    Panic,
}

/// One run of a hook.
#[derive(Debug)]
pub struct Entry {
    pub hook: Hook,
    pub tag: Tag,
    pub object: Option<Key>,
    pub fields: Fields,
    pub acts: Vec<Act>,
}

/// The payload of a hook's panic.
pub struct Improvised;

pub struct Stage {
    pub dice: Dice,
    pub record: VecDeque<Entry>,
    /// How many more acts the hooks of this step may improvise.
    acts_left: u8,
}

thread_local! {
    static STAGE: RefCell<Option<Stage>> = const { RefCell::new(None) };
    static LIVING: RefCell<BTreeSet<Tag>> = const { RefCell::new(BTreeSet::new()) };
}

pub fn reset(seed: u64) {
    STAGE.set(Some(Stage { dice: Dice::new(seed), record: VecDeque::new(), acts_left: 0 }));
}

pub fn with_stage<R>(body: impl FnOnce(&mut Stage) -> R) -> R {
    STAGE.with_borrow_mut(|stage| body(stage.as_mut().unwrap()))
}

impl Stage {
    /// Keeps one more handle and may let one go, which frees its memory for another value.
    pub fn prepare(&mut self, handles: &[(Tag, Rc<dyn Handle>)]) {
        let dice = &mut self.dice;
        self.acts_left = dice.rng.u8(..8);
        let kept = dice.pick(handles);
        dice.handles.extend(kept);
        if dice.handles.len() > 8 {
            dice.handles.swap_remove(dice.rng.usize(..8));
        }
    }

    fn act(&mut self, hook: Hook, cx: &mut Context) -> Option<Act> {
        self.acts_left = self.acts_left.checked_sub(1).filter(|_| self.dice.one_in(3))?;
        let dice = &mut self.dice;
        Some(match dice.rng.u8(..12) {
            0 => Act::Panic,
            // The lazy manager itself gets `later` calls, and would not find itself.
            1 if hook != Hook::Later => Act::Fetch(cx.global::<Cache>().is_ok()),
            4..=7 if hook == Hook::Destroy => Act::Fetch(cx.global::<Cache>().is_ok()),
            2 => {
                let (tag, handle) = dice.rng.choice(&dice.handles)?;
                handle.call_later(cx);
                Act::Later(*tag)
            }
            3 => {
                let op = dice.op();
                let deferred = op.clone();
                cx.defer(move |engine| Ok(deferred.apply(engine)?));
                Act::Defer(op)
            }
            _ => {
                let op = dice.op();
                dice.targets.extend(op.queue(cx));
                Act::Queue(op)
            }
        })
    }
}

/// The body of every hook.
pub fn improvise(hook: Hook, value: &(impl Probe + ?Sized), cx: &mut Context) {
    let object = cx.name(cx.object()).map(|name| name.parse().unwrap_or(0));
    let mut entry =
        Entry { hook, tag: value.tag(), object, fields: value.fields(), acts: Vec::new() };
    let panics = with_stage(|stage| {
        entry.acts.extend(std::iter::from_fn(|| stage.act(hook, cx)));
        let panics = entry.acts.iter().any(|act| matches!(act, Act::Panic));
        stage.record.push_back(entry);
        panics
    });
    if panics {
        // Unlike `panic!`, this prints nothing.
        resume_unwind(Box::new(Improvised));
    }
}

/// A part of each value that notices a missed or repeated drop. It is on the heap for the
/// sanitizers to notice too.
pub struct Life(pub Tag, #[expect(dead_code)] Box<Tag>);

impl Life {
    pub fn new(tag: Tag) -> Self {
        assert!(LIVING.with_borrow_mut(|living| living.insert(tag)), "{tag} is built twice");
        Self(tag, Box::new(tag))
    }
}

impl Drop for Life {
    fn drop(&mut self) {
        let tag = self.0;
        assert!(LIVING.with_borrow_mut(|living| living.remove(&tag)), "{tag} is dropped twice");
    }
}

/// The values that were made and not yet dropped, ascending.
pub fn living() -> Vec<Tag> {
    LIVING.with_borrow(|living| living.iter().copied().collect())
}
