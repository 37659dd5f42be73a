//! One sort for all that is seldom sorted. The standard library's is compiled anew for each call.

use std::cmp::Ordering;

/// Stable. The numbers stand for what `compare` compares.
pub(crate) fn sort_numbers(numbers: &mut [usize], compare: &dyn Fn(usize, usize) -> Ordering) {
    numbers.sort_by(|&a, &b| compare(a, b));
}

/// The indexes below `len`, in order.
pub(crate) fn sorted_indexes(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indexes: Vec<usize> = (0..len).collect();
    sort_numbers(&mut indexes, compare);
    indexes
}
