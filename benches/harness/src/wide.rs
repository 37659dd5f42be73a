//! Cases that run at several sizes, to show how their cost grows.

use crate::{Case, Meter, OURS, Side};

/// The numbers of objects.
pub const SIZES: [usize; 3] = [100, 10_000, 1_000_000];
/// The behavior types in the cases that have many.
pub const TYPES: usize = 200;

/// The case `wide/<name>/<size>`.
pub fn case(name: &str, size: usize, unit: &str, sides: impl IntoIterator<Item = Side>) -> Case {
    let case = Case::new(format!("wide/{name}/{size}"), unit, sides);
    if size > 100_000 { case.rounds(1, 1) } else { case }
}

/// A seeded stream of indices below `size`.
pub fn picker(size: usize) -> impl FnMut() -> usize {
    let mut random = fastrand::Rng::with_seed(3);
    move || random.usize(..size)
}

/// A side of di-core that has no peer to agree with, so each `round` asserts its own result.
pub fn checked<W: 'static>(
    build: impl FnOnce() -> W + 'static,
    round: impl Fn(&mut W, &mut Meter) + 'static,
) -> Side {
    Side::new(OURS, move || {
        let mut world = build();
        move |meter| {
            round(&mut world, meter);
            0
        }
    })
}
