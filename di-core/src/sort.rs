//! Stable sorts that are compiled once, whatever they sort.
//!
//! The standard library's is compiled anew for each call, and would be a sixth of this crate's code.

use std::cmp::Ordering;

/// For short lists, since it compares through a pointer.
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    fn order_of(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(u64, usize)> {
        let mut order: Vec<_> = (0..len).map(|index| (0, index)).collect();
        order.sort_unstable_by(|a, b| compare(a.1, b.1).then(a.1.cmp(&b.1)));
        order
    }
    if items.len() > 1 {
        let order = order_of(items.len(), &|a, b| compare(&items[a], &items[b]));
        arrange(items, order);
    }
}

pub(crate) fn sort_by_number<T>(items: &mut [T], number: impl Fn(&T) -> u64) {
    if !items.is_sorted_by_key(&number) {
        let mut order: Vec<_> = items.iter().map(number).zip(0..).collect();
        order.sort();
        arrange(items, order);
    }
}

/// `order` has, for each place, the index of the item that belongs there.
fn arrange<T>(items: &mut [T], mut order: Vec<(u64, usize)>) {
    for start in 0..items.len() {
        let mut place = start;
        loop {
            let from = std::mem::replace(&mut order[place].1, place);
            if from == start {
                break;
            }
            items.swap(place, from);
            place = from;
        }
    }
}
