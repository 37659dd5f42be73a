//! A ring of recent frames.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;

use crate::error::Result;
use crate::{Saveable, Snapshot};

/// The latest frames of a memento or an engine, numbered from 0, for rewind and rollback.
///
/// An engine's frames share whatever did not change between them. A call that fails leaves both
/// the value and the timeline as they were.
///
/// ```
/// use memento::prelude::*;
///
/// #[derive(Memento)]
/// struct Ball {
///     x: i32,
/// }
///
/// let mut ball = Ball { x: 0 };
/// let mut timeline = Timeline::new(60);
/// for _ in 0..100 {
///     timeline.record(&ball)?;
///     ball.x += 2;
/// }
/// assert_eq!(timeline.frames(), 40..100);
///
/// timeline.roll_back_to(90, &mut ball)?;
/// assert_eq!(ball.x, 180);
/// # Ok::<(), memento::Error>(())
/// ```
pub struct Timeline<T: Saveable> {
    snapshots: VecDeque<Snapshot<T>>,
    oldest: u64,
    capacity: usize,
}

impl<T: Saveable> Timeline<T> {
    /// A timeline that keeps the latest `capacity` frames.
    pub fn new(capacity: usize) -> Self {
        Self { snapshots: VecDeque::new(), oldest: 0, capacity }
    }

    /// Records the state at the start of a frame, and returns that frame's number.
    #[track_caller]
    pub fn record(&mut self, value: &T) -> Result<u64> {
        let frame = self.frames().end;
        self.snapshots.push_back(value.try_snapshot()?);
        if self.snapshots.len() > self.capacity {
            self.snapshots.pop_front();
            self.oldest += 1;
        }
        Ok(frame)
    }

    /// Goes back to the start of `frame`. That frame and the later ones are forgotten, so the next
    /// [`record`](Self::record) has this number again. Returns `false` if the frame is not held.
    #[track_caller]
    pub fn roll_back_to(&mut self, frame: u64, value: &mut T) -> Result<bool> {
        let Some(index) = self.index_of(frame) else { return Ok(false) };
        value.try_restore(&self.snapshots[index])?;
        self.snapshots.truncate(index);
        Ok(true)
    }

    /// Goes back one frame: call it in place of the update while a rewind key is held. Returns
    /// `false` when no frame is left.
    #[track_caller]
    pub fn rewind(&mut self, value: &mut T) -> Result<bool> {
        match self.frames().next_back() {
            Some(latest) => self.roll_back_to(latest, value),
            None => Ok(false),
        }
    }

    /// The numbers of the frames that are held. Its end is the number of the next frame.
    pub fn frames(&self) -> Range<u64> {
        self.oldest..self.oldest + self.snapshots.len() as u64
    }

    /// The state at the start of `frame`. Restore it yourself to scrub without forgetting anything.
    pub fn get(&self, frame: u64) -> Option<&Snapshot<T>> {
        self.index_of(frame).map(|index| &self.snapshots[index])
    }

    /// Forgets every frame, as after loading a save. The numbering goes on.
    pub fn clear(&mut self) {
        self.oldest = self.frames().end;
        self.snapshots.clear();
    }

    fn index_of(&self, frame: u64) -> Option<usize> {
        self.frames().contains(&frame).then(|| (frame - self.oldest) as usize)
    }
}

impl<T: Saveable> fmt::Debug for Timeline<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Timeline")
            .field("frames", &self.frames())
            .field("capacity", &self.capacity)
            .finish()
    }
}
