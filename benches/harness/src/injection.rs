//! Look-ups and construction, in a container with 100 managers. Manager `n` holds the number `n`.

use std::hint::black_box;

use crate::Side;
use crate::model::CALLS;

/// The managers in each container.
pub const MANAGERS: usize = 100;
/// The number in the innermost value of a chain.
pub const LEAF: u64 = 5;

#[derive(Clone, Copy)]
pub enum Job {
    /// Looks up each manager in turn, and reads it.
    LookUp,
    /// Reads manager 7 through a field.
    Field,
    /// Creates five values, each owning the next, and reads the last.
    Chain,
    /// Creates a value with managers 1 to 3, and three owned parts with managers 4 to 6.
    Graph,
    /// Makes a child container, registers one value, and resolves manager 7 from the parent.
    Child,
}

/// Times `call`, which does `units` of work. The optimizer cannot see into the container.
pub fn side<C: 'static>(
    name: &'static str,
    units: usize,
    build: fn() -> C,
    call: impl Fn(&C) -> u64 + 'static,
) -> Side {
    Side::new(name, move || {
        let container = build();
        move |meter| {
            let calls = || (0..CALLS).map(|_| call(black_box(&container))).sum::<u64>();
            (0..3).map(|_| meter.time(CALLS * units, calls)).sum()
        }
    })
}

/// Reads the end of a chain. Each container declares its own, with the same field names.
#[macro_export]
macro_rules! chain_end {
    ($chain:expr) => {
        std::hint::black_box($chain).next.next.next.next.value
    };
}
