use std::hint::black_box;
use std::time::Instant;

use crate::heap;

/// Takes the samples of one side. Whatever a round does outside its methods is not measured.
#[derive(Default)]
pub struct Meter {
    nanoseconds: Vec<f64>,
    pub(crate) bytes: f64,
    pub(crate) peak: isize,
    allocations: usize,
    counted_units: usize,
}

impl Meter {
    /// Takes one sample: the time of `work`, divided by the `units` of work in it.
    #[inline(never)]
    pub fn time<R>(&mut self, units: usize, work: impl FnOnce() -> R) -> R {
        heap::take_peak();
        let allocations = heap::allocations();
        let start = Instant::now();
        let result = black_box(black_box(work)());
        let elapsed = start.elapsed();
        if heap::is_counting() {
            self.allocations += heap::allocations() - allocations;
            self.counted_units += units;
            self.peak = self.peak.max(heap::take_peak());
        } else {
            self.nanoseconds.push(elapsed.as_nanos() as f64 / units as f64);
        }
        result
    }

    /// Takes one sample of `calls` calls that are each too short for the clock, and sums them.
    pub fn time_each(&mut self, calls: usize, mut call: impl FnMut(usize) -> u64) -> u64 {
        self.time(calls, || (0..calls).map(&mut call).fold(0, u64::wrapping_add))
    }

    /// Measures the heap bytes that `work` leaves allocated, for each of its `units`.
    pub fn weigh<R>(&mut self, units: usize, work: impl FnOnce() -> R) -> R {
        let before = heap::live();
        let result = self.time(units, work);
        self.bytes = (heap::live() - before) as f64 / units as f64;
        result
    }

    pub(crate) fn median_time(&mut self) -> f64 {
        self.nanoseconds.sort_by(f64::total_cmp);
        let last = self.nanoseconds.len() - 1;
        self.nanoseconds[last / 2].midpoint(self.nanoseconds[last.div_ceil(2)])
    }

    pub(crate) fn allocations_per_unit(&self) -> Option<f64> {
        (self.counted_units > 0).then(|| self.allocations as f64 / self.counted_units as f64)
    }
}
