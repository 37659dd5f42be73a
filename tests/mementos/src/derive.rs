//! The shapes of type that the derive takes, and what it saves of them.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use memento::prelude::*;

use crate::support::{assert_round_trips, data_of, load, refusal};

mod private {
    #[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
    struct Secret(u8);

    #[derive(memento::Memento, Debug, Default)]
    pub struct Vault {
        gold: u32,
        secret: Secret,
    }

    pub fn vault() -> Vault {
        Vault { gold: 7, secret: Secret(9) }
    }
}

#[test]
fn private_fields_of_private_types_are_saved() {
    assert_eq!(data_of(&private::vault()), r#"{"gold":7,"secret":9}"#);
    assert_round_trips(&private::vault());
}

#[test]
fn tuple_and_unit_structs_are_mementos() {
    #[derive(Memento, Debug, Default)]
    struct Speed(f32);
    #[derive(Memento, Debug, Default)]
    struct Tile(i32, #[memento(skip)] (), i32);
    #[derive(Memento, Debug, Default)]
    struct Flying;

    assert_eq!(
        [data_of(&Speed(1.5)), data_of(&Tile(1, (), -2)), data_of(&Flying)],
        ["1.5", "[1,-2]", "{}"]
    );
    assert_round_trips(&Speed(1.5));
    assert_round_trips(&Tile(1, (), -2));
    assert_round_trips(&Flying);
}

#[derive(Memento, Debug, Default, PartialEq)]
enum Mood {
    #[default]
    Calm,
    Hunting(u32),
    Fleeing(f32, f32),
    Guarding {
        post: String,
        #[memento(skip)]
        path: Vec<u8>,
    },
}

#[test]
fn each_kind_of_variant_round_trips() {
    let guarding = Mood::Guarding { post: "gate".into(), path: vec![] };
    for mood in [Mood::Calm, Mood::Hunting(3), Mood::Fleeing(1.0, -1.0), guarding] {
        assert_round_trips(&mood);
    }
}

#[test]
fn a_variant_keeps_its_skipped_fields_unless_it_is_replaced() {
    let at_gate = Mood::Guarding { post: "gate".into(), path: vec![1] }.snapshot();
    let (mut same, mut other) = (Mood::Guarding { post: "well".into(), path: vec![2] }, Mood::Calm);
    same.restore(&at_gate);
    other.restore(&at_gate);
    assert_eq!(same, Mood::Guarding { post: "gate".into(), path: vec![2] });
    assert_eq!(other, Mood::Guarding { post: "gate".into(), path: vec![] });
}

#[test]
fn the_attribute_is_the_derive() {
    #[memento]
    #[derive(Debug, Default)]
    struct Lamp {
        lit: bool,
    }
    #[derive(Debug, Default)]
    #[memento(name = "Torch")]
    #[serde(rename_all = "UPPERCASE")]
    struct Brand {
        fuel: u8,
        #[memento(skip)]
        _flicker: u8,
    }

    assert_round_trips(&Lamp { lit: true });
    let json = Brand { fuel: 2, _flicker: 1 }.snapshot().to_json().unwrap();
    assert_eq!(json, r#"{"$memento": 1, "type": "Torch", "data": {"FUEL": 2}}"#);
}

#[test]
fn a_generic_type_asks_only_that_its_saved_fields_can_be_saved() {
    #[derive(Debug, Default)]
    struct Texture;
    #[derive(Memento, Debug, Default)]
    struct Pool<T, Cache = Texture, const N: usize = 2>
    where
        T: Copy,
    {
        items: Vec<T>,
        #[memento(skip)]
        _cache: Option<Cache>,
    }
    #[derive(Memento, Debug, Default)]
    struct Wrapper<T>(T);
    #[derive(Memento, Debug, Default)]
    struct Couple<A, B>(A, #[serde(default)] B);
    #[derive(Memento, Debug, Default)]
    enum Slot<T> {
        #[default]
        Free,
        Taken(#[memento(nested)] T),
    }

    let pool: Pool<u8> = Pool { items: vec![1, 2], _cache: None };
    assert!(pool.snapshot().to_json().unwrap().contains(r#""Pool<u8"#));
    assert_round_trips(&pool);
    assert_round_trips(&Wrapper(Some('x')));
    assert_round_trips(&Couple(1_u8, "b".to_owned()));
    assert_round_trips(&Slot::Taken(Mood::Hunting(2)));
}

#[test]
fn a_snapshot_goes_to_another_thread_though_its_type_cannot() {
    #[derive(Memento)]
    struct Sprite {
        frame: u8,
        #[memento(skip)]
        _texture: Rc<Cell<u8>>,
    }

    let snapshot = Sprite { frame: 4, _texture: Rc::default() }.snapshot();
    assert_eq!(format!("{snapshot:?}"), "Snapshot<Sprite>");
    let json = std::thread::spawn(move || snapshot.to_json()).join().unwrap().unwrap();
    assert!(json.contains(r#""frame": 4"#));
}

#[derive(Memento, Debug, Default, PartialEq)]
struct Bag {
    coins: u32,
    #[memento(skip)]
    is_open: bool,
    #[memento(nested)]
    bags: Vec<Self>,
    #[memento(nested)]
    lining: Option<Box<Self>>,
}

fn bag(coins: u32, is_open: bool, bags: Vec<Bag>) -> Bag {
    Bag { coins, is_open, bags, lining: None }
}

#[test]
fn nested_mementos_are_saved_and_keep_their_own_skipped_fields() {
    let before = bag(1, false, vec![bag(2, true, vec![]), bag(3, true, vec![])]).snapshot();
    let inner = bag(8, true, vec![bag(7, true, vec![])]);
    let mut now = bag(9, true, vec![inner, bag(6, false, vec![])]);
    now.restore(&before);
    assert_eq!(now, bag(1, true, vec![bag(2, true, vec![]), bag(3, false, vec![])]));
    assert_round_trips(&Bag {
        lining: Some(Box::default()),
        ..bag(1, false, vec![bag(2, false, vec![])])
    });
}

#[test]
fn an_item_that_comes_back_does_not_take_the_skipped_fields_of_its_neighbor() {
    let mut sack = bag(1, false, vec![bag(2, false, vec![]), bag(3, true, vec![])]);
    let before = sack.snapshot();
    sack.bags.remove(0);
    sack.restore(&before);
    assert_eq!(sack.bags, [bag(2, false, vec![]), bag(3, false, vec![])]);
}

#[test]
fn arrays_and_maps_of_mementos_may_be_nested() {
    #[derive(Memento, Debug, Default)]
    struct Cart {
        #[memento(nested)]
        hooks: [Option<Bag>; 2],
        #[memento(nested)]
        by_owner: HashMap<String, Bag>,
        #[memento(nested)]
        by_spot: BTreeMap<(u8, u8), Vec<Mood>>,
    }

    let cart = |coins, is_open, owner: &str| Cart {
        hooks: [None, Some(bag(coins, is_open, vec![]))],
        by_owner: [(owner.to_owned(), bag(coins, is_open, vec![]))].into(),
        by_spot: [((1, 2), vec![Mood::Hunting(coins)])].into(),
    };
    assert_round_trips(&cart(1, false, "ana"));
    for (owner, stays_open) in [("ana", true), ("bo", false)] {
        let mut now = cart(2, true, owner);
        now.restore(&cart(1, false, "ana").snapshot());
        assert_eq!(now.hooks, cart(1, true, "ana").hooks);
        assert_eq!(now.by_owner, cart(1, stays_open, "ana").by_owner);
    }
    assert_eq!(
        refusal::<Cart>(r#"{"hooks": [null], "by_owner": {}, "by_spot": {}}"#).field(),
        Some("hooks")
    );
}

#[test]
fn nested_mementos_work_beside_serde_attributes() {
    #[derive(Memento, Debug, Default)]
    struct Porter {
        #[serde(default)]
        #[memento(nested)]
        load: Bag,
        #[memento(nested)]
        spare: Option<Bag>,
    }

    assert_round_trips(&Porter {
        load: bag(1, false, vec![bag(2, false, vec![])]),
        spare: Some(Bag::default()),
    });
    assert_eq!(load::<Porter>("{}").unwrap().spare, None);
    let error = refusal::<Porter>("{\"load\": {\n\"bags\": [],\n\"coins\": -1}}");
    assert_eq!((error.field(), error.line()), (Some("load.coins"), Some(3)));
}

#[test]
fn serdes_container_options_apply_to_the_users_type() {
    #[derive(Memento, Debug, PartialEq)]
    #[serde(default)]
    struct Mix {
        music: u8,
        effects: u8,
    }
    impl Default for Mix {
        fn default() -> Self {
            Self { music: 80, effects: 60 }
        }
    }
    #[derive(Memento, Debug, Default)]
    #[serde(try_from = "u8", into = "u8")]
    struct Percent {
        value: u8,
    }
    impl TryFrom<u8> for Percent {
        type Error = &'static str;
        fn try_from(value: u8) -> Result<Self, Self::Error> {
            if value <= 100 { Ok(Self { value }) } else { Err("over 100") }
        }
    }
    impl From<Percent> for u8 {
        fn from(percent: Percent) -> Self {
            percent.value
        }
    }

    assert_eq!(load::<Mix>(r#"{"music": 5}"#).unwrap(), Mix { music: 5, effects: 60 });
    assert_eq!(data_of(&Percent { value: 40 }), "40");
    assert!(
        Percent { value: 101 }.snapshot().to_json().unwrap_err().to_string().contains("over 100")
    );
}

#[test]
fn a_type_may_derive_serde_for_itself_too() {
    #[derive(Memento, serde::Serialize)]
    struct Rune {
        #[serde(rename = "kind")]
        r#type: u8,
    }
    #[derive(Memento)]
    struct Glyph {
        r#type: u8,
        #[cfg(any())]
        absent: Missing,
    }

    assert_eq!(data_of(&Rune { r#type: 1 }), serde_json::to_string(&Rune { r#type: 1 }).unwrap());
    assert_eq!(data_of(&Glyph { r#type: 1 }), r#"{"type":1}"#);
}
