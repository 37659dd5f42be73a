//! Key order, which makes a tape independent of hash order.

use std::any::type_name;
use std::cmp::Ordering;

use super::cursor::Cursor;
use super::token::Token;
use crate::sort::{sort_numbers, sorted_indexes};

/// Compares the values that two tapes start with: numbers by size, and strings by code point.
pub(super) fn compare_keys(left: &[u8], right: &[u8]) -> Ordering {
    let (mut left, mut right) = (Cursor::new(left), Cursor::new(right));
    let mut pending = 1;
    while pending > 0 {
        let (Some(a), Some(b)) = (left.try_next(), right.try_next()) else { break };
        let order = match (a, b) {
            (Token::F32(a), Token::F32(b)) => a.total_cmp(&b),
            (Token::F64(a), Token::F64(b)) => a.total_cmp(&b),
            _ => a.partial_cmp(&b).unwrap_or(Ordering::Equal),
        };
        if order.is_ne() {
            return order;
        }
        pending = pending - 1 + a.children();
    }
    Ordering::Equal
}

/// Sorts the entries at the end of a tape, given where each one starts.
pub(super) fn sort_entries(tape: &mut Vec<u8>, starts: &[usize]) {
    if starts.is_sorted_by(|&a, &b| compare_keys(&tape[a..], &tape[b..]).is_le()) {
        return;
    }
    let (first, end) = (starts[0], tape.len());
    let unsorted = tape.split_off(first);
    let entry = |index: usize| {
        &unsorted[starts[index] - first..starts.get(index + 1).unwrap_or(&end) - first]
    };
    for index in sorted_indexes(starts.len(), &|a, b| compare_keys(entry(a), entry(b))) {
        tape.extend_from_slice(entry(index));
    }
}

/// The later of two equal keys, given where each key of a map starts.
pub(super) fn find_repeat(tape: &[u8], starts: &mut [usize]) -> Option<usize> {
    let order = |a: usize, b: usize| compare_keys(&tape[a..], &tape[b..]);
    sort_numbers(starts, &order);
    starts.windows(2).find(|pair| order(pair[0], pair[1]).is_eq()).map(|pair| pair[1])
}

/// Whether `T`, without its path and arguments, has one of these names.
///
/// Serde shows a set as a sequence, and does not say whether a map's order is part of its value. The
/// collection's type is the only sign.
pub(super) fn is_named<T>(names: &[&str]) -> bool {
    has_name(type_name::<T>(), names)
}

fn has_name(type_name: &str, names: &[&str]) -> bool {
    let path = type_name.split_once('<').map_or(type_name, |(path, _)| path);
    names.iter().any(|name| path.ends_with(name))
}
