//! Snapshots of a whole engine.

use di_core::prelude::*;
use harness::Side;
use harness::rollback::{self, Job, Rollback};
use memento::prelude::*;

use crate::bodies::FlatWorld;

pub fn side(name: &'static str, job: Job, changed: usize) -> Side {
    rollback::side::<FlatWorld>(name, job, changed)
}

impl Rollback for FlatWorld {
    type Snapshot = Snapshot<Engine>;

    fn snapshot(&mut self) -> Snapshot<Engine> {
        self.engine.snapshot().unwrap()
    }

    fn restore(&mut self, snapshot: &Snapshot<Engine>) {
        self.engine.restore(snapshot).unwrap();
    }
}
