use std::time::{Duration, Instant};

use crate::{Meter, Quantity, Reading, Row, Target, heap};

/// The name of this project's side.
pub const OURS: &str = "di-core";

type Round = Box<dyn FnMut(&mut Meter) -> u64>;

/// One library's way to do a case.
pub struct Side {
    name: &'static str,
    set_up: Box<dyn FnOnce() -> Round>,
    checked: bool,
}

impl Side {
    /// `set_up` runs once and gives the round. A round takes samples and returns a digest of what
    /// it computed, which must equal that of the same round of every other side.
    pub fn new<R>(name: &'static str, set_up: impl FnOnce() -> R + 'static) -> Self
    where
        R: FnMut(&mut Meter) -> u64 + 'static,
    {
        Self { name, set_up: Box::new(|| Box::new(set_up())), checked: true }
    }

    /// Marks a yardstick that does another amount of work, and so has another result.
    pub fn unchecked(self) -> Self {
        Self { checked: false, ..self }
    }
}

/// One job, done by several sides.
pub struct Case {
    row: Row,
    sides: Vec<Side>,
    counted_rounds: usize,
    least_timed_rounds: usize,
}

struct Runner {
    name: &'static str,
    round: Round,
    meter: Meter,
    digests: Vec<u64>,
    checked: bool,
}

impl Case {
    /// A timed case, whose samples are for each `unit`.
    pub fn new(id: impl Into<String>, unit: &str, sides: impl IntoIterator<Item = Side>) -> Self {
        let row = Row {
            id: id.into(),
            unit: unit.into(),
            quantity: Quantity::Nanoseconds,
            targets: Vec::new(),
            readings: Vec::new(),
        };
        Self { row, sides: sides.into_iter().collect(), counted_rounds: 2, least_timed_rounds: 5 }
    }

    pub fn id(&self) -> &str {
        &self.row.id
    }

    /// Sets how many rounds count allocations, and the least that are timed, for a slow case.
    pub fn rounds(self, counted_rounds: usize, least_timed_rounds: usize) -> Self {
        Self { counted_rounds, least_timed_rounds, ..self }
    }

    /// Reports what the sides weigh, and times nothing.
    pub fn weighed(mut self) -> Self {
        self.row.quantity = Quantity::Bytes;
        self.rounds(1, 0)
    }

    /// Asks for di-core to be `ratio` times better than `peer`.
    pub fn target(mut self, ratio: f64, peer: &str) -> Self {
        self.row.targets.push(Target::Ratio { peer: peer.into(), ratio });
        self
    }

    pub fn without_allocation(mut self) -> Self {
        self.row.targets.push(Target::NoAllocation);
        self
    }

    /// Runs every side, or `only` one, taking turns until `budget` is spent.
    ///
    /// # Panics
    /// If two sides computed different results.
    pub fn run(mut self, only: Option<&str>, budget: Duration) -> Row {
        self.sides.retain(|side| only.is_none_or(|name| name == side.name));
        let start = |side| Runner::start(side, self.counted_rounds);
        let mut runners: Vec<Runner> = self.sides.into_iter().map(start).collect();
        let timed = self.row.quantity == Quantity::Nanoseconds;

        let began = Instant::now();
        let mut turns: Vec<&mut Runner> = runners.iter_mut().collect();
        let mut random = fastrand::Rng::with_seed(1);
        let mut rounds = 0;
        while timed && (rounds < self.least_timed_rounds || began.elapsed() < budget) {
            // No side always inherits the caches and the heap that a given other side left.
            random.shuffle(&mut turns);
            for runner in &mut turns {
                runner.digests.push((runner.round)(&mut runner.meter));
            }
            rounds += 1;
        }

        let checked: Vec<&Runner> = runners.iter().filter(|runner| runner.checked).collect();
        for pair in checked.windows(2) {
            let (id, one, other) = (&self.row.id, pair[0].name, pair[1].name);
            assert!(pair[0].digests == pair[1].digests, "{id}: {one} and {other} disagree");
        }
        let read = |mut runner: Runner| Reading {
            side: runner.name.into(),
            value: if timed { runner.meter.median_time() } else { runner.meter.bytes },
            allocations: runner.meter.allocations_per_unit(),
            peak: runner.meter.peak,
        };
        Row { readings: runners.into_iter().map(read).collect(), ..self.row }
    }
}

impl Runner {
    /// Sets a side up and warms it. The last of these rounds gives its allocations and its peak.
    fn start(side: Side, counted_rounds: usize) -> Self {
        let mut digests = Vec::with_capacity(counted_rounds);
        heap::counting(|| {
            let mut round = (side.set_up)();
            let mut meter = Meter::default();
            for _ in 0..counted_rounds {
                meter = Meter::default();
                digests.push(round(&mut meter));
            }
            Self { name: side.name, round, meter, digests, checked: side.checked }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn side(name: &'static str, answer: u64) -> Side {
        Side::new(name, move || {
            move |meter| meter.weigh(2, || vec![answer; 1000]).iter().sum::<u64>()
        })
    }

    // One test, because the heap counters belong to the whole process.
    #[test]
    fn counts_the_heap_and_refuses_sides_that_disagree() {
        let run = |answer| {
            let sides = [side(OURS, 1), side("peer", answer)];
            let case = Case::new("test", "half", sides).weighed().target(2.0, "peer");
            case.without_allocation().run(None, Duration::ZERO)
        };
        let row = run(1);
        let ours = row.reading(OURS).unwrap();
        assert_eq!((ours.value, ours.allocations), (4000.0, Some(0.5)));
        assert!(row.targets.iter().all(|target| row.meets(target) == Some(false)));
        assert!(std::panic::catch_unwind(|| run(2)).is_err());
    }
}
