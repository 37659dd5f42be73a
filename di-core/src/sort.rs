//! Stable sorts that are compiled once, whatever they sort.
//!
//! The standard library's is compiled anew for each call, and would be a sixth of this crate's code.

use std::cmp::Ordering;

/// For lists that are seldom sorted, since it compares through a pointer.
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    fn order_of(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
        let mut order: Vec<_> = (0..len).collect();
        order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
        order
    }
    if items.len() > 1 {
        let order = order_of(items.len(), &|a, b| compare(&items[a], &items[b]));
        arrange(items, order);
    }
}

/// The same by a key that is slow to make, and so is made once for each item.
pub(crate) fn sort_by_cached_key<T, K: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> K) {
    let mut keyed: Vec<(K, T)> = items.drain(..).map(|item| (key(&item), item)).collect();
    sort_by(&mut keyed, |a, b| a.0.cmp(&b.0));
    items.extend(keyed.into_iter().map(|(_, item)| item));
}

/// Has plain loops, since a chain of iterators would be thirty more functions for each caller.
pub(crate) fn sort_by_number<T>(items: &mut [T], number: impl Fn(&T) -> u64) {
    if !is_sorted(items, &number) {
        let mut numbered = Vec::with_capacity(items.len());
        for item in &*items {
            numbered.push((number(item), numbered.len() as u64));
        }
        arrange(items, order_by_number(numbered));
    }
}

fn is_sorted<T>(items: &[T], number: &impl Fn(&T) -> u64) -> bool {
    let mut last = 0;
    for item in items {
        let next = number(item);
        if next < last {
            return false;
        }
        last = next;
    }
    true
}

fn order_by_number(mut numbered: Vec<(u64, u64)>) -> Vec<usize> {
    sort_by_first(&mut numbered);
    numbered.into_iter().map(|(_, index)| index as usize).collect()
}

/// Sorts pairs by their first number. It is the quickest of these, as it moves nothing afterwards.
pub(crate) fn sort_by_first(pairs: &mut [(u64, u64)]) {
    pairs.sort_by_key(|&(first, _)| first);
}

/// `order` has, for each place, the index of the item that belongs there.
fn arrange<T>(items: &mut [T], mut order: Vec<usize>) {
    for start in 0..items.len() {
        let mut place = start;
        loop {
            let from = std::mem::replace(&mut order[place], place);
            if from == start {
                break;
            }
            items.swap(place, from);
            place = from;
        }
    }
}
