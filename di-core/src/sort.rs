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

pub(crate) fn sort_by_number<T>(items: &mut [T], number: impl Fn(&T) -> u64) {
    if !items.is_sorted_by_key(&number) {
        arrange(items, order_by_number(items.iter().map(number).zip(0..).collect()));
    }
}

fn order_by_number(mut numbered: Vec<(u64, u64)>) -> Vec<usize> {
    sort_by_first(&mut numbered);
    numbered.into_iter().map(|(_, index)| index as usize).collect()
}

/// The quickest of these, where the rest of an item fits in a number.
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
