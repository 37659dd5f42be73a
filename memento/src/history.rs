//! Undo and redo.

use std::collections::VecDeque;
use std::fmt;

use crate::error::Result;
use crate::{Saveable, Snapshot};

const DEFAULT_LIMIT: usize = 100;

type Capture<T> = Box<dyn Fn(&T) -> Result<Snapshot<T>> + Send + Sync>;

/// Undo and redo for a memento or an engine. It keeps the latest 100 steps, unless told otherwise.
///
/// A call that fails leaves both the value and the history as they were.
///
/// ```
/// use memento::prelude::*;
///
/// #[derive(Memento)]
/// struct Brush {
///     size: u32,
/// }
///
/// let mut brush = Brush { size: 1 };
/// let mut history = History::new();
/// history.record(&brush)?;
/// brush.size = 8;
///
/// history.undo(&mut brush)?;
/// assert_eq!(brush.size, 1);
/// history.redo(&mut brush)?;
/// assert_eq!(brush.size, 8);
/// # Ok::<(), memento::Error>(())
/// ```
pub struct History<T: Saveable> {
    past: VecDeque<Step<T>>,
    future: VecDeque<Step<T>>,
    limit: usize,
    /// Captures a part of the value, where a step is not to cover all of it.
    part: Option<Capture<T>>,
    is_merging: bool,
    /// Each edit makes a state with a new number, so "changed since saved" compares no values.
    revision: u64,
    last_revision: u64,
    saved_revision: u64,
}

/// An edit, and the state on its far side.
struct Step<T: Saveable> {
    label: Option<String>,
    snapshot: Snapshot<T>,
    revision: u64,
}

enum Direction {
    Undo,
    Redo,
}

impl<T: Saveable> History<T> {
    /// An empty history. The present state counts as saved.
    pub fn new() -> Self {
        Self::of_part(None)
    }

    pub(crate) fn of_part(part: Option<Capture<T>>) -> Self {
        Self {
            past: VecDeque::new(),
            future: VecDeque::new(),
            limit: DEFAULT_LIMIT,
            part,
            is_merging: false,
            revision: 0,
            last_revision: 0,
            saved_revision: 0,
        }
    }

    /// Keeps at most `steps` steps, and forgets the oldest first.
    #[must_use]
    pub fn with_limit(mut self, steps: usize) -> Self {
        self.limit = steps;
        self.trim();
        self
    }

    /// Starts a step: call it *before* the edit. Whatever was undone can no longer be redone.
    #[track_caller]
    pub fn record(&mut self, value: &T) -> Result<()> {
        self.start_step(None, value)
    }

    /// Like [`record`](Self::record), with a label for a menu's "Undo Move".
    #[track_caller]
    pub fn record_as(&mut self, label: &str, value: &T) -> Result<()> {
        self.start_step(Some(label.to_owned()), value)
    }

    /// Like [`record_as`](Self::record_as), but a run of calls with one label is one step, as a
    /// drag should be. The run lasts until [`end_merge`](Self::end_merge) or any other change to
    /// the history. Only its first call takes a snapshot.
    #[track_caller]
    pub fn record_merged(&mut self, label: &str, value: &T) -> Result<()> {
        if !(self.is_merging && self.undo_label() == Some(label)) {
            self.record_as(label, value)?;
            self.is_merging = true;
        }
        Ok(())
    }

    /// Ends a run of [`record_merged`](Self::record_merged): call it when the drag ends.
    pub fn end_merge(&mut self) {
        self.is_merging = false;
    }

    /// Takes back the latest step. Returns `false` if there is none.
    #[track_caller]
    pub fn undo(&mut self, value: &mut T) -> Result<bool> {
        self.travel(Direction::Undo, value)
    }

    /// Repeats the step that was undone last. Returns `false` if there is none.
    #[track_caller]
    pub fn redo(&mut self, value: &mut T) -> Result<bool> {
        self.travel(Direction::Redo, value)
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// The label of the step that [`undo`](Self::undo) would take back.
    pub fn undo_label(&self) -> Option<&str> {
        self.past.back()?.label.as_deref()
    }

    /// The label of the step that [`redo`](Self::redo) would repeat.
    pub fn redo_label(&self) -> Option<&str> {
        self.future.back()?.label.as_deref()
    }

    /// Notes that the present state is the one on disk.
    pub fn mark_saved(&mut self) {
        self.saved_revision = self.revision;
        self.end_merge();
    }

    /// Whether any step lies between the present state and the one marked as saved.
    pub fn is_changed(&self) -> bool {
        self.revision != self.saved_revision
    }

    /// Forgets every step. [`is_changed`](Self::is_changed) stays as it is.
    pub fn clear(&mut self) {
        self.past.clear();
        self.future.clear();
    }

    #[track_caller]
    fn start_step(&mut self, label: Option<String>, value: &T) -> Result<()> {
        let snapshot = capture(self.part.as_ref(), value)?;
        self.past.push_back(Step { label, snapshot, revision: self.revision });
        self.future.clear();
        self.trim();
        self.last_revision += 1;
        self.revision = self.last_revision;
        self.end_merge();
        Ok(())
    }

    #[track_caller]
    fn travel(&mut self, direction: Direction, value: &mut T) -> Result<bool> {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.past, &mut self.future),
            Direction::Redo => (&mut self.future, &mut self.past),
        };
        let Some(step) = from.back_mut() else { return Ok(false) };
        let present = capture(self.part.as_ref(), value)?;
        value.try_restore(&step.snapshot)?;
        step.snapshot = present;
        std::mem::swap(&mut step.revision, &mut self.revision);
        to.extend(from.pop_back());
        self.end_merge();
        Ok(true)
    }

    fn trim(&mut self) {
        while self.past.len() + self.future.len() > self.limit {
            self.past.pop_front().or_else(|| self.future.pop_front());
        }
    }
}

#[track_caller]
fn capture<T: Saveable>(part: Option<&Capture<T>>, value: &T) -> Result<Snapshot<T>> {
    match part {
        Some(capture_part) => capture_part(value),
        None => value.try_snapshot(),
    }
}

impl<T: Saveable> Default for History<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Saveable> fmt::Debug for History<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("History")
            .field("undo_steps", &self.past.len())
            .field("redo_steps", &self.future.len())
            .field("is_changed", &self.is_changed())
            .finish_non_exhaustive()
    }
}
