//! Snapshots and restores of a world without a tree.

use std::collections::VecDeque;

use crate::Side;
use crate::model::Body;

/// The objects in the snapshot and save cases.
pub const OBJECTS: usize = 10_000;
/// The snapshots that are kept, as rollback netcode keeps its last few frames.
const RING: usize = 8;

/// A world of [`Body::new`] for each index.
pub trait Flat: 'static {
    fn new(objects: usize) -> Self;
    /// Overwrites all three parts of one object.
    fn set(&mut self, index: usize, body: Body);
    fn digest(&mut self) -> u64;
}

pub trait Rollback: Flat {
    type Snapshot;
    fn snapshot(&mut self) -> Self::Snapshot;
    fn restore(&mut self, snapshot: &Self::Snapshot);
}

#[derive(Clone, Copy)]
pub enum Job {
    /// Takes a snapshot and drops the oldest.
    Snapshot,
    Restore,
    /// Weighs the snapshots of the last `kept` of 600 frames.
    History {
        kept: usize,
    },
}

/// A world in which each step changes the next run of `changed` objects.
pub(crate) struct Play<W> {
    pub world: W,
    objects: usize,
    changed: usize,
    steps: usize,
}

impl<W: Flat> Play<W> {
    pub fn new(objects: usize, changed: usize) -> Self {
        Self { world: W::new(objects), objects, changed, steps: 0 }
    }

    pub fn step(&mut self) {
        self.steps += 1;
        let first = self.steps * self.changed % self.objects;
        for index in first..first + self.changed {
            self.world.set(index, Body::new(index + self.steps));
        }
    }
}

pub fn side<W: Rollback>(name: &'static str, job: Job, changed: usize) -> Side {
    match job {
        Job::Snapshot => snapshots::<W>(name, changed),
        Job::Restore => restores::<W>(name, changed),
        Job::History { kept } => history::<W>(name, changed, kept),
    }
}

fn snapshots<W: Rollback>(name: &'static str, changed: usize) -> Side {
    Side::new(name, move || {
        let mut play = Play::<W>::new(OBJECTS, changed);
        let mut ring: Vec<_> = (0..RING).map(|_| play.world.snapshot()).collect();
        move |meter| {
            for place in (0..RING).cycle().take(2 * RING) {
                play.step();
                meter.time(1, || ring[place] = play.world.snapshot());
            }
            play.world.restore(&ring[0]);
            play.world.digest()
        }
    })
}

fn restores<W: Rollback>(name: &'static str, changed: usize) -> Side {
    Side::new(name, move || {
        let mut play = Play::<W>::new(OBJECTS, changed);
        let snapshot = play.world.snapshot();
        move |meter| {
            for _ in 0..RING {
                play.step();
                meter.time(1, || play.world.restore(&snapshot));
            }
            play.world.digest()
        }
    })
}

fn history<W: Rollback>(name: &'static str, changed: usize, kept: usize) -> Side {
    Side::new(name, move || {
        move |meter| {
            let mut play = Play::<W>::new(OBJECTS, changed);
            let history = meter.weigh(1, || {
                let mut history = VecDeque::with_capacity(kept);
                for _ in 0..600 {
                    play.step();
                    history.truncate(kept - 1);
                    history.push_front(play.world.snapshot());
                }
                history
            });
            play.step();
            play.world.restore(&history[0]);
            play.world.digest()
        }
    })
}
