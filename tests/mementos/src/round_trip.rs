//! Whatever saves also loads, equal, in every format.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use fastrand::Rng;
use indexmap::IndexMap;
use memento::prelude::*;
use memento::{ErrorKind, Header, Limits};
use serde::{Deserialize, Serialize};

use crate::support::{FORMATS, assert_round_trips, data_of, encode, load};

#[derive(Memento, Debug, Default)]
struct Holder<T> {
    value: T,
}

#[track_caller]
fn check<T>(value: T)
where
    Holder<T>: Memento + Default + std::fmt::Debug,
{
    assert_round_trips(&Holder { value });
}

#[test]
fn every_kind_of_number_comes_back_equal() {
    check([f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -0.0, f32::MIN_POSITIVE, f32::MAX, 1e-45]);
    check([
        f64::NAN,
        f64::INFINITY,
        -0.0,
        0.1 + 0.2,
        5e-324,
        f64::MAX,
        1.234_567_890_123_456_7e-200,
    ]);
    check(Some(f32::INFINITY));
    check((u64::MAX, i64::MIN, u128::MAX, i128::MIN, 7_u128, -7_i128));
    check(
        (0..64)
            .flat_map(|bit| [1_i64 << bit, !(1 << bit), (1_i64 << bit).wrapping_neg()])
            .collect::<Vec<_>>(),
    );
}

#[test]
fn the_float_that_rounds_twice_comes_back_equal() {
    let awkward = 7.038_531e-26_f32;
    assert_ne!(awkward.to_string().parse::<f64>().unwrap() as f32, awkward);
    check([awkward, -awkward]);
}

#[test]
fn some_nothing_is_not_none() {
    check([None, Some(None), Some(Some(None)), Some(Some(Some(1)))]);
    check([None, Some(())]);
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Cell {
    x: i8,
    y: i8,
}

#[test]
fn any_map_key_comes_back_equal() {
    check(BTreeMap::from([((1, -2), 'a'), ((0, 5), 'b')]));
    check(BTreeMap::from([(Cell { x: 1, y: 2 }, true)]));
    check(BTreeMap::from([(None, 0), (Some(None), 1), (Some(Some(true)), 2)]));
    check(BTreeMap::from([(Some(None::<u8>), 1)]));
    for key in ["$float", "$map", "$some", "$bytes", "$int", "$version", "", "\"\\\n\u{0}é🗡"] {
        check(BTreeMap::from([(key.to_owned(), "NaN".to_owned())]));
    }
}

#[test]
fn a_map_that_looks_like_a_version_wrapper_comes_back_equal() {
    #[derive(Memento, Debug, Default)]
    struct Variables(BTreeMap<String, BTreeMap<String, u8>>);

    let inner = BTreeMap::from([("a".to_owned(), 1)]);
    assert_round_trips(&Variables(
        [("$value".into(), inner.clone()), ("$vigor".into(), inner)].into(),
    ));
}

#[test]
fn hash_maps_and_sets_are_written_in_key_order() {
    let map: HashMap<i32, ()> = [10, -1, 2, -300].into_iter().map(|key| (key, ())).collect();
    assert_eq!(
        data_of(&Holder { value: map }),
        r#"{"value":{"$map":[[-300,null],[-1,null],[2,null],[10,null]]}}"#
    );

    let words = || (0..50).map(|number| format!("w{number}"));
    let (set, sorted): (HashSet<_>, BTreeSet<_>) = (words().collect(), words().collect());
    assert_eq!(data_of(&Holder { value: set }), data_of(&Holder { value: sorted }));
}

#[test]
fn an_index_map_keeps_its_order_even_when_nested() {
    #[derive(Memento, Debug, Default)]
    enum Queue {
        #[default]
        Idle,
        Busy(#[memento(nested)] Holder<IndexMap<String, u8>>),
    }

    let value = IndexMap::from([("z".to_owned(), 1), ("a".to_owned(), 2)]);
    check(value.clone());
    assert_round_trips(&Queue::Busy(Holder { value }));
}

#[test]
fn glams_types_come_back_equal() {
    check((
        glam::vec3(1.5, f32::NAN, -0.0),
        glam::Quat::from_rotation_y(0.3),
        glam::Mat4::IDENTITY,
        glam::IVec2::MIN,
    ));
}

mod as_bytes {
    use serde::de::{Deserializer, Visitor};

    pub fn serialize<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytes)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        struct Bytes;
        impl Visitor<'_> for Bytes {
            type Value = Vec<u8>;
            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("bytes")
            }
            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
                Ok(bytes.to_vec())
            }
        }
        deserializer.deserialize_bytes(Bytes)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(untagged)]
enum Loose {
    #[default]
    Nothing,
    Whole(i64),
    Real(f64),
    Text(String),
    Point {
        x: f32,
        y: f32,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Rest,
    Move { speed: Option<f32>, cells: BTreeMap<Cell, u64> },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "t", content = "c")]
enum Adjacent {
    Pair(u8, Loose),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Tree {
    Leaf(Loose),
    Wide(u128, i128),
    Branch { twigs: Vec<Tree>, by_key: BTreeMap<(i16, String), Option<Option<Tree>>> },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Stats {
    luck: f32,
    #[serde(with = "as_bytes")]
    seed: Vec<u8>,
}

/// Uses every way that serde has of laying out a value.
#[derive(Memento, Debug, Default)]
pub struct Everything {
    name: String,
    #[serde(flatten)]
    stats: Stats,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    orders: Vec<Tagged>,
    pairs: Vec<Adjacent>,
    trees: Vec<Tree>,
    #[memento(nested)]
    parts: Vec<Holder<(char, f64)>>,
}

fn several<T, C: FromIterator<T>>(rng: &mut Rng, mut make: impl FnMut(&mut Rng) -> T) -> C {
    let len = if rng.u8(..12) == 0 { 17 } else { rng.usize(..3) };
    (0..len).map(|_| make(rng)).collect()
}

fn text(rng: &mut Rng) -> String {
    several(rng, |rng| if rng.bool() { rng.char(..) } else { rng.char('\0'..='\x7f') })
}

fn f32(rng: &mut Rng) -> f32 {
    if rng.u8(..8) == 0 {
        f32::INFINITY * f32::from(rng.i8(-1..=1))
    } else {
        f32::from_bits(rng.u32(..))
    }
}

fn loose(rng: &mut Rng) -> Loose {
    match rng.u8(..5) {
        0 => Loose::Nothing,
        1 => Loose::Whole(rng.i64(..) >> rng.u8(..64)),
        2 => Loose::Real(f64::from_bits(rng.u64(..))),
        3 => Loose::Text(text(rng)),
        _ => Loose::Point { x: f32(rng), y: f32(rng) },
    }
}

fn tree(rng: &mut Rng, depth: u8) -> Tree {
    match rng.u8(..if depth == 0 { 2 } else { 4 }) {
        0 => Tree::Leaf(loose(rng)),
        1 => Tree::Wide(rng.u128(..) >> rng.u8(..128), rng.i128(..) >> rng.u8(..128)),
        _ => Tree::Branch {
            twigs: several(rng, |rng| tree(rng, depth - 1)),
            by_key: several(rng, |rng| {
                (
                    (rng.i16(..), text(rng)),
                    rng.bool().then(|| rng.bool().then(|| tree(rng, depth - 1))),
                )
            }),
        },
    }
}

fn order(rng: &mut Rng) -> Tagged {
    let cells = several(rng, |rng| (Cell { x: rng.i8(..), y: rng.i8(..) }, rng.u64(..)));
    if rng.bool() {
        Tagged::Rest
    } else {
        Tagged::Move { speed: rng.bool().then(|| f32(rng)), cells }
    }
}

pub fn everything(seed: u64) -> Everything {
    let rng = &mut Rng::with_seed(seed);
    Everything {
        name: text(rng),
        stats: Stats { luck: f32(rng), seed: several(rng, |rng| rng.u8(..)) },
        orders: several(rng, order),
        pairs: several(rng, |rng| Adjacent::Pair(rng.u8(..), loose(rng))),
        trees: several(rng, |rng| tree(rng, 2)),
        parts: several(rng, |rng| Holder { value: (rng.char(..), f64::from_bits(rng.u64(..))) }),
    }
}

#[test]
fn random_values_come_back_equal() {
    (0..300).for_each(|seed| assert_round_trips(&everything(seed)));
}

#[test]
fn long_strings_and_lists_come_back_equal() {
    for len in [15, 16, 31, 32, 255, 256, 65_535, 65_536] {
        check(("x".repeat(len), vec![(); len], Stats { luck: 0.0, seed: vec![7; len] }));
    }
}

#[track_caller]
fn assert_refused<T: Memento>(value: &T, kind: ErrorKind, field: &str) {
    for format in FORMATS {
        let error =
            value.snapshot().encode(format, &Header::default(), &Limits::default()).unwrap_err();
        assert_eq!((error.kind(), error.field()), (kind, Some(field)), "{error}");
    }
}

#[test]
fn a_value_that_would_not_load_is_refused_by_field() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Quiver {
        #[serde(skip_serializing_if = "Vec::is_empty")]
        arrows: Vec<u8>,
    }

    let value = vec![Quiver { arrows: vec![1] }, Quiver { arrows: vec![] }];
    assert_refused(&Holder { value }, ErrorKind::Unsaveable, "value[1].arrows");
}

#[cfg(unix)]
#[test]
fn a_value_that_cannot_be_written_is_refused_by_field_and_still_has_a_checksum() {
    use std::os::unix::ffi::OsStringExt;

    let holder = |name: &[u8]| Holder {
        value: BTreeMap::from([(
            "mod".to_owned(),
            PathBuf::from(std::ffi::OsString::from_vec(name.to_vec())),
        )]),
    };
    assert_refused(&holder(b"\xff"), ErrorKind::Unsaveable, "value.mod");
    assert_ne!(holder(b"\xff").snapshot().checksum(), holder(b"a").snapshot().checksum());
}

#[test]
fn whatever_depth_saves_also_loads() {
    let nested = |depth| {
        (0..depth)
            .fold(Tree::Wide(0, 0), |twig, _| Tree::Branch { twigs: vec![twig], by_key: [].into() })
    };
    let saves = |depth| Holder { value: Some(nested(depth)) }.snapshot().to_json();
    let deepest = (0..).take_while(|&depth| saves(depth).is_ok()).last().unwrap();
    assert!(deepest > 80);
    assert_eq!(saves(deepest + 1).unwrap_err().kind(), ErrorKind::TooLarge);
    for format in FORMATS {
        load::<Holder<Option<Tree>>>(encode(
            &Holder { value: Some(nested(deepest)) }.snapshot(),
            format,
        ))
        .unwrap();
    }
}
