//! Saves from an earlier or a later version of the game.

use std::collections::BTreeMap;

use memento::ErrorKind;
use memento::prelude::*;
use serde::{Deserialize, Serialize};

use crate::support::{FORMATS, assert_round_trips, encode, load, refusal};

mod v1 {
    #[derive(memento::Memento, Default)]
    pub struct Knight {
        pub hp: u32,
    }
}

#[derive(Memento, Default)]
#[memento(name = "Knight", version = 2, migrate = v1::Knight)]
struct KnightV2 {
    health: f32,
}

impl From<v1::Knight> for KnightV2 {
    fn from(old: v1::Knight) -> Self {
        Self { health: old.hp as f32 }
    }
}

#[derive(Memento, Debug, Default, PartialEq)]
#[memento(version = 3, migrate = KnightV2)]
pub struct Knight {
    pub fraction: f32,
}

impl TryFrom<KnightV2> for Knight {
    type Error = &'static str;

    fn try_from(old: KnightV2) -> Result<Self, Self::Error> {
        if old.health > 100.0 {
            Err("more than full health")
        } else {
            Ok(Self { fraction: old.health / 100.0 })
        }
    }
}

#[test]
fn each_earlier_version_migrates_along_the_chain() {
    for format in FORMATS {
        assert_eq!(
            load::<Knight>(encode(&v1::Knight { hp: 50 }.snapshot(), format)).unwrap().fraction,
            0.5
        );
        assert_eq!(
            load::<Knight>(encode(&KnightV2 { health: 25.0 }.snapshot(), format)).unwrap().fraction,
            0.25
        );
    }
    assert_round_trips(&Knight { fraction: 0.75 });
}

#[test]
fn bare_fields_load_as_the_first_version() {
    assert_eq!(load::<Knight>(r#"{"hp": 10}"#).unwrap().fraction, 0.1);
    assert_eq!(
        load::<Knight>(r#"{"$value": {"health": 20}, "$version": 2}"#).unwrap().fraction,
        0.2
    );
}

#[test]
fn a_failed_migration_gives_its_reason() {
    let error = refusal::<Knight>(r#"{"hp": 500}"#);
    assert_eq!(
        error.to_string(),
        "line 1: `Knight`: the migration to version 3 failed: more than full health"
    );
}

#[test]
fn a_newer_version_is_refused_by_name_and_number() {
    for format in FORMATS {
        let error = refusal::<v1::Knight>(encode(&Knight::default().snapshot(), format));
        assert_eq!(error.kind(), ErrorKind::NewerVersion);
        assert!(
            error
                .to_string()
                .contains("version 3 of `Knight`, and this game knows up to version 1"),
            "{error}"
        );
    }
    assert_eq!(
        refusal::<Knight>(r#"{"future": 0, "$memento": 2}"#).kind(),
        ErrorKind::NewerVersion
    );
}

#[test]
fn a_version_before_the_start_of_the_chain_is_refused() {
    #[derive(Memento)]
    #[memento(version = 4)]
    struct Relic {}

    assert!(refusal::<Relic>("{}").to_string().contains("nothing before version 4"));
}

#[test]
fn a_nested_memento_has_versions_of_its_own() {
    #[derive(Memento, Debug, Default)]
    struct Squad {
        #[memento(nested)]
        knights: Vec<Knight>,
        #[memento(nested)]
        #[serde(default)]
        captain: Option<Knight>,
    }

    let squad: Squad = load(r#"{"knights": [{"hp": 100}], "captain": {"hp": 50}}"#).unwrap();
    assert_eq!((squad.knights[0].fraction, squad.captain.as_ref().unwrap().fraction), (1.0, 0.5));
    assert_round_trips(&squad);
    let error = refusal::<Squad>(r#"{"knights": [{"$version": 9, "$value": {}}]}"#);
    assert_eq!((error.kind(), error.field()), (ErrorKind::NewerVersion, Some("knights[0]")));
}

#[test]
fn fields_may_be_added_renamed_and_removed() {
    #[derive(Memento, Debug, Default, PartialEq)]
    #[memento(removed = "mana", removed = "spells")]
    struct Mage {
        #[serde(alias = "hp")]
        health: u8,
        #[serde(default)]
        shield: u8,
    }
    #[derive(Memento, Debug, Default, PartialEq)]
    #[memento(removed = "mana")]
    struct Monk {
        hp: u8,
        staff: Option<(u8, u8)>,
    }

    let mage: Mage = load(r#"{"mana": 3, "hp": 9, "spells": [{"a": 1}]}"#).unwrap();
    assert_eq!(mage, Mage { health: 9, shield: 0 });
    assert_eq!(load::<Monk>(r#"{"hp": 9, "mana": 3}"#).unwrap(), Monk { hp: 9, staff: None });
}

#[test]
fn a_renamed_type_loads_only_if_it_says_so() {
    #[derive(Memento, Debug, Default)]
    #[memento(was = "Peasant")]
    struct Farmer {}

    let file = |name: &str| format!(r#"{{"$memento": 1, "type": "{name}", "data": {{}}}}"#);
    load::<Farmer>(file("Peasant")).unwrap();
    assert!(refusal::<Farmer>(file("Serf")).to_string().contains(r#"#[memento(was = "Serf")]"#));
}

#[derive(Memento)]
pub struct Twin;

#[test]
fn two_types_of_one_name_neither_save_nor_load() {
    #[derive(Memento)]
    #[memento(name = "Twin")]
    struct Impostor;

    let error = Twin.snapshot().to_json().unwrap_err();
    assert!(
        error.kind() == ErrorKind::DuplicateName && error.to_string().contains("::Impostor`"),
        "{error}"
    );
    assert_eq!(refusal::<Impostor>("{}").kind(), ErrorKind::DuplicateName);
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Blade {
    #[serde(alias = "dmg")]
    damage: u8,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    runes: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Stance {
    Idle,
    Armed { blade: Blade },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum Held {
    Count(u8),
    Weapon(Blade),
}

#[derive(Memento, Debug, Default)]
#[memento(removed = "old")]
struct Armory {
    #[serde(flatten)]
    own: Blade,
    rack: Option<BTreeMap<String, Blade>>,
    stance: Option<Stance>,
    held: Option<Held>,
}

#[test]
fn an_unknown_field_is_refused_at_any_depth_and_under_any_layout() {
    for (extra, field) in [
        (r#""edge": 1"#, "edge"),
        (r#""rack": {"top": {"damage": 1, "edge": 1}}"#, "rack.top.edge"),
        (r#""stance": {"kind": "Idle", "edge": 1}"#, "stance.edge"),
        (
            r#""stance": {"kind": "Armed", "blade": {"damage": 1, "edge": null}}"#,
            "stance.blade.edge",
        ),
        (r#""held": {"damage": 1, "edge": []}"#, "held.edge"),
        (r#""held": {"damage": 1, "old": []}"#, "held.old"),
    ] {
        let error = refusal::<Armory>(format!("{{\"damage\": 1,\n{extra}}}"));
        assert_eq!((error.field(), error.line()), (Some(field), Some(2)), "{error}");
        assert!(error.to_string().contains("unknown field"), "{error}");
    }
}

#[test]
fn aliases_defaults_and_removals_are_not_taken_for_unknown_fields() {
    let armory: Armory =
        load(r#"{"dmg": 4, "runes": [], "old": 1, "held": {"dmg": 5, "runes": []}}"#).unwrap();
    assert!(matches!(
        armory,
        Armory {
            own: Blade { damage: 4, .. },
            held: Some(Held::Weapon(Blade { damage: 5, .. })),
            ..
        }
    ));
}

#[test]
fn a_newtype_does_not_take_its_contents_version_for_its_own() {
    #[derive(Memento, Debug, Default)]
    struct Champion(#[memento(nested)] Knight);

    assert_round_trips(&Champion(Knight { fraction: 0.5 }));
}

#[test]
fn whatever_depth_of_versioned_parts_saves_also_loads() {
    #[derive(Memento, Debug, Default)]
    #[memento(version = 2)]
    struct Heir {
        #[memento(nested)]
        heirs: Vec<Heir>,
    }

    let line = |length| (0..length).fold(Heir::default(), |heir, _| Heir { heirs: vec![heir] });
    let longest = (0..).take_while(|&length| line(length).snapshot().to_json().is_ok()).last();
    assert_round_trips(&line(longest.unwrap()));
}
