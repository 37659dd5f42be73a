//! Checksums and diffs.

use std::collections::HashMap;

use di_core::prelude::*;
use memento::prelude::*;

use crate::round_trip::everything;
use crate::scene::{Crier, Health, Journal, scene};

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

#[test]
fn a_diff_names_the_object_the_type_and_the_field() {
    let mut engine = scene();
    let before = engine.snapshot().unwrap();
    let [cave, rat, wolf, owl] =
        ["cave", "cave/rat", "forest/wolf", "forest/owl"].map(|path| engine.find(path).unwrap());
    engine.global::<Journal>().unwrap().borrow_mut().lines.pop();
    engine.get::<Health>(rat).unwrap().borrow_mut().hp = 4.0;
    engine.detach::<Crier>(rat).unwrap();
    engine.set_parent(wolf, cave).unwrap();
    engine.destroy(owl).unwrap();
    engine.spawn(rat, GameObject::new("flea").with(Health::default())).unwrap();
    assert_eq!(
        before.diff(&engine.snapshot().unwrap()).to_string().lines().collect::<Vec<_>>(),
        [
            r#"Journal.lines[2]: removed, was "bat""#,
            r#"/cave/rat (#3) Crier: removed, was {"cry": "rat", "target": 8}"#,
            "/cave/rat (#3) Health.hp: 10.0 -> 4.0",
            "/forest/wolf (#5) parent: 4 -> 2",
            r#"/forest/owl (#6): removed, was ["Crier","Health"]"#,
            r#"/cave/rat/flea (#9): added ["Health"]"#,
            "next_id: 9 -> 10",
        ]
    );
}

#[test]
fn a_diff_sees_a_change_of_order_alone() {
    let mut engine = scene();
    let (before, cave, rat) = (
        engine.snapshot().unwrap(),
        engine.find("cave").unwrap(),
        engine.find("cave/rat").unwrap(),
    );
    engine.set_parent(rat, engine.root()).unwrap();
    engine.set_parent(rat, cave).unwrap();
    assert_eq!(
        before.diff(&engine.snapshot().unwrap()).to_string(),
        "/cave (#2) order of children: 3 -> 8"
    );
}

#[test]
fn a_diff_is_the_same_whether_or_not_the_snapshots_share_memory() {
    let mut engine = scene();
    let forest = engine.find("forest").unwrap();
    let crowd: Vec<_> = (0..300)
        .map(|_| {
            engine
                .spawn(
                    forest,
                    GameObject::new("elk").with(Health { hp: 9.0 }).with(Health::default()),
                )
                .unwrap()
        })
        .collect();
    let before = engine.snapshot().unwrap();
    engine.get_all::<Health>(crowd[200]).last().unwrap().borrow_mut().hp = 1.0;
    engine.global::<Journal>().unwrap().borrow_mut().lines[0].clear();
    let after = engine.snapshot().unwrap();

    let unshared = Snapshot::from_bytes(&after.to_bytes().unwrap()).unwrap();
    let expected = "Journal.lines[0]: \"rat\" -> \"\"\n/forest/elk (#209) Health.hp: 0.0 -> 1.0";
    assert_eq!(
        [before.diff(&after).to_string(), before.diff(&unshared).to_string()],
        [expected; 2]
    );
    assert!(after.diff(&engine.snapshot().unwrap()).is_empty());
}
