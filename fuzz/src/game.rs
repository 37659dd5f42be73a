//! Types that use each feature of the loader.

use std::collections::{BTreeMap, HashMap, HashSet};

use di_core::prelude::*;
use memento::prelude::*;
use serde::{Deserialize, Serialize};

#[singleton]
#[derive(Memento, Default)]
struct Score(u32);

#[derive(Memento)]
struct HealthV1 {
    hp: u8,
}

#[derive(Behavior, Memento, Default)]
#[memento(version = 2, migrate = HealthV1)]
pub struct Health {
    now: f32,
}

impl From<HealthV1> for Health {
    fn from(old: HealthV1) -> Self {
        Self { now: old.hp.into() }
    }
}

#[derive(Behavior, Memento)]
struct Hunter {
    prey: ObjectId,
    #[inject(recursive)]
    _health: Dep<Health>,
    #[inject_global]
    _score: Dep<Score>,
}

memento::removed_type!("Ghost");

#[derive(Clone, Default, Serialize, Deserialize)]
struct Purse {
    #[serde(alias = "coins")]
    gold: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    runes: Vec<i16>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Order {
    Rest,
    Dig { purse: Purse, depth: Option<f64> },
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
enum Loose {
    Nothing,
    Number(i64),
    Text(String),
    Purse(Purse),
    List(Vec<Loose>),
}

#[derive(Memento)]
enum Guard {
    Nobody,
    Pair(#[memento(nested)] Health, u8),
    Post {
        #[memento(nested)]
        relief: Option<Box<Guard>>,
    },
}

#[derive(Memento, Default)]
#[memento(removed = "curse")]
#[serde(default)]
pub struct Hoard {
    #[serde(flatten)]
    purse: Purse,
    wide: i128,
    maybe: Option<Option<()>>,
    cells: BTreeMap<(i8, i8), f32>,
    by_number: HashMap<u16, char>,
    tags: HashSet<String>,
    orders: Vec<Order>,
    loose: Vec<Loose>,
    #[memento(nested)]
    guards: Vec<Guard>,
}
