//! The system allocator, with counters that are off while anything is timed.
#![expect(unsafe_code, reason = "a global allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize, Ordering::Relaxed};

static COUNTING: AtomicBool = AtomicBool::new(false);
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static LIVE: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

struct Counted;

#[global_allocator]
static ALLOCATOR: Counted = Counted;

#[inline]
fn note(allocations: usize, growth: isize) {
    if COUNTING.load(Relaxed) {
        count(allocations, growth);
    }
}

#[cold]
fn count(allocations: usize, growth: isize) {
    ALLOCATIONS.fetch_add(allocations, Relaxed);
    PEAK.fetch_max(LIVE.fetch_add(growth, Relaxed) + growth, Relaxed);
}

// SAFETY: every method hands its arguments to `System` unchanged, and returns what that returns.
unsafe impl GlobalAlloc for Counted {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(1, size as isize - layout.size() as isize);
        // SAFETY: the caller keeps the same contract, and `block` came from `System`.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(0, -(layout.size() as isize));
        // SAFETY: the caller keeps the same contract, and `block` came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Runs `body` with the counters on, starting from no live bytes.
pub fn counting<R>(body: impl FnOnce() -> R) -> R {
    LIVE.store(0, Relaxed);
    COUNTING.store(true, Relaxed);
    let result = body();
    COUNTING.store(false, Relaxed);
    result
}

pub fn is_counting() -> bool {
    COUNTING.load(Relaxed)
}

pub fn allocations() -> usize {
    ALLOCATIONS.load(Relaxed)
}

pub fn live() -> isize {
    LIVE.load(Relaxed)
}

/// The most bytes that were live since the last call.
pub fn take_peak() -> isize {
    PEAK.swap(live(), Relaxed)
}
