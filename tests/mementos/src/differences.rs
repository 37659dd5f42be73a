//! Checksums and diffs of single values.

use std::collections::HashMap;

use memento::prelude::*;

use crate::round_trip::everything;

#[derive(Memento, Clone, Default)]
#[memento(version = 2)]
struct Trader {
    gold: f32,
    route: Vec<(u8, u8)>,
    stock: HashMap<String, u8>,
    #[memento(skip)]
    _greeting: u8,
}

fn trader() -> Trader {
    let stock = [("ale", 1), ("dried fish", 2), ("rope", 3)]
        .map(|(name, count)| (name.to_owned(), count))
        .into();
    Trader { gold: 1.5, route: vec![(0, 0), (1, 1)], stock, _greeting: 0 }
}

#[test]
fn a_diff_names_each_field_that_changed() {
    let mut later = Trader { gold: 2.0, route: vec![(0, 9)], ..trader() };
    later.stock.remove("dried fish");
    later.stock.insert("salt".into(), 4);
    let diff = trader().snapshot().diff(&later.snapshot());
    assert_eq!(
        diff.to_string(),
        "Trader.gold: 1.5 -> 2.0\n\
         Trader.route[0][1]: 0 -> 9\n\
         Trader.route[1]: removed, was [1, 1]\n\
         Trader.stock[\"dried fish\"]: removed, was 2\n\
         Trader.stock.salt: added 4"
    );
    let first = &diff.changes()[0];
    assert_eq!(
        (first.type_name(), first.field(), first.after()),
        (Some("Trader"), Some("gold"), Some("2.0"))
    );
}

#[test]
fn a_checksum_ignores_hash_order_skipped_fields_and_the_bits_of_nan() {
    let checksum = |gold, _greeting| Trader { gold, _greeting, ..trader() }.snapshot().checksum();
    assert_eq!(checksum(f32::NAN, 0), checksum(-f32::NAN, 1));
    assert_ne!(checksum(0.0, 0), checksum(-0.0, 0));
}

#[test]
fn a_checksum_is_the_same_everywhere() {
    assert_eq!(trader().snapshot().checksum(), 10_009_605_108_769_611_258);
}

#[test]
fn a_diff_is_empty_exactly_when_the_checksums_agree() {
    let snapshots: Vec<_> = (0..24).map(|seed| everything(seed % 20).snapshot()).collect();
    for (a, b) in snapshots.iter().flat_map(|a| snapshots.iter().map(move |b| (a, b))) {
        assert_eq!(a.diff(b).is_empty(), a.checksum() == b.checksum());
    }
}
