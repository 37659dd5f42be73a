//! JSON as people and other programs write it.

use std::collections::BTreeMap;

use memento::prelude::*;
use memento::{ErrorKind, Header, Limits};

use crate::support::{load, refusal};

#[derive(Memento, Debug, Default, PartialEq)]
struct Ranger {
    name: String,
    hp: f32,
    level: u8,
    tile: (i32, i32),
    pet: Option<String>,
    loot: BTreeMap<u32, Vec<u16>>,
}

const RANGER: &str = r#"{
  "$memento": 1,
  "type": "Ranger",
  "data": {
    "name": "Åsa",
    "hp": 12.5,
    "level": 3,
    "tile": [4, -1],
    "pet": null,
    "loot": {"$map": [[7, [1, 2]]]}
  }
}"#;

fn ranger() -> Ranger {
    Ranger {
        name: "Åsa".into(),
        hp: 12.5,
        level: 3,
        tile: (4, -1),
        pet: None,
        loot: [(7, vec![1, 2])].into(),
    }
}

#[test]
fn a_file_from_notepad_loads_the_same() {
    let edited = "\u{feff}{\r\n\t\"data\": {\"loot\": {\"7\": [1, 2]}, \"tile\": [4, -1], \"level\": 3.0,\r\n\
        \"hp\": 1.25e1, \"name\": \"\\u00c5sa\"},\r\n\t\"type\": \"Ranger\",\r\n\t\"$memento\": 1\r\n}\r\n\r\n";
    assert_eq!(load::<Ranger>(RANGER).unwrap(), ranger());
    assert_eq!(load::<Ranger>(edited).unwrap(), ranger());
    Header::verify(edited.as_bytes(), &Limits::default()).unwrap();
}

#[test]
fn a_file_from_unitys_json_utility_loads() {
    #[derive(Memento, Debug, Default, PartialEq)]
    #[serde(rename_all = "camelCase")]
    struct Checkpoint {
        scene_name: String,
        stamina: f32,
        #[serde(rename = "m_Unlocked")]
        unlocked: Vec<i32>,
    }

    let written = r#"{"sceneName":"Höhle","stamina":0.30000001192092898,"m_Unlocked":[1,4]}"#;
    let expected = Checkpoint { scene_name: "Höhle".into(), stamina: 0.3, unlocked: vec![1, 4] };
    assert_eq!(load::<Checkpoint>(written).unwrap(), expected);
}

#[track_caller]
fn assert_mismatch(from: &str, to: &str, field: &str, line: usize, cause: &str) {
    let error = refusal::<Ranger>(RANGER.replace(from, to));
    assert_eq!(
        (error.kind(), error.field(), error.line()),
        (ErrorKind::Mismatch, Some(field), Some(line)),
        "{error}"
    );
    assert!(error.to_string().contains(cause), "{error}");
}

#[test]
fn a_wrong_value_is_reported_with_its_path_and_line() {
    assert_mismatch("12.5", "\"full\"", "hp", 6, "expected f32, found string \"full\"");
    assert_mismatch("12.5", "1e300", "hp", 6, "expected f32, found 1e300");
    assert_mismatch("12.5", "null", "hp", 6, "found null");
    assert_mismatch(": 3,", ": 300,", "level", 7, "expected u8");
    assert_mismatch(": 3,", ": 3.5,", "level", 7, "expected u8");
    assert_mismatch("[1, 2]", "[1,\n-2]", "loot[7][1]", 11, "expected u16");
}

#[test]
fn nothing_is_dropped_in_silence() {
    assert_mismatch("\"hp\"", "\"hpp\"", "hpp", 6, "unknown field; the fields are `name`, `hp`");
    assert_mismatch("\"pet\"", "\"level\"", "level", 9, "appears twice");
    assert_mismatch("[4, -1]", "[4, -1, 9]", "tile", 8, "expected 2 items, found 3");
    assert_mismatch("[1, 2]]", "[1, 2]], [7, []]", "loot[7]", 10, "appears twice");
    assert_mismatch("\"type\"", "\"note\": 1, \"type\"", "note", 3, "unknown field");
}

#[test]
fn an_error_reads_as_a_sentence() {
    assert_eq!(
        refusal::<Ranger>(RANGER.replace("\"hp\": 12.5,", "")).to_string(),
        "line 5: `Ranger.hp`: the save lacks this field\n  help: if the field is new, give it `#[serde(default)]`"
    );
}

#[test]
fn a_slip_in_the_syntax_is_reported_with_its_line() {
    let error = refusal::<Ranger>(RANGER.replace("12.5,", "12.5"));
    assert_eq!((error.kind(), error.line()), (ErrorKind::Damaged, Some(7)));
    for wrong in [
        r#"{"$float": "x"}"#,
        r#"{"$float": "1", "b": 2}"#,
        r#"{"$map": [[1]]}"#,
        r#"{"$map": [[1, 2, 3]]}"#,
    ] {
        assert_eq!(refusal::<Ranger>(RANGER.replace("12.5", wrong)).line(), Some(6), "{wrong}");
    }
}

#[test]
fn another_encoding_is_refused_with_the_fix() {
    let latin1: Vec<u8> = RANGER.chars().map(|c| c as u8).collect();
    let error = refusal::<Ranger>(latin1);
    assert!(error.line() == Some(5) && error.to_string().contains("encoding UTF-8"), "{error}");
}

#[test]
fn an_empty_file_is_not_a_damaged_one() {
    for empty in ["", "\r\n", "\u{feff}"] {
        assert_eq!(refusal::<Ranger>(empty).kind(), ErrorKind::Empty);
    }
    assert_eq!(refusal::<Ranger>([0; 64]).kind(), ErrorKind::Damaged);
}

#[test]
fn a_save_that_was_copied_from_a_chat_or_a_document_is_refused_with_the_fix() {
    for (text, fix) in [
        (format!("```json\n{RANGER}\n```\n"), "Markdown"),
        (format!("{RANGER}\n```"), "Markdown"),
        (RANGER.replacen('"', "“", 1), "straight double quotes"),
        (RANGER.replace('"', "'"), "straight double quotes"),
        (RANGER.replace("12.5", "“full”"), "straight double quotes"),
    ] {
        let message = refusal::<Ranger>(text).to_string();
        assert!(message.contains(fix), "{message}");
    }
}

#[test]
fn what_json_lacks_is_refused_with_the_fix() {
    for (written, fix) in
        [("NaN", "$float"), ("-Infinity", "$float"), ("/* full */ 1", "no comments")]
    {
        assert!(
            refusal::<Ranger>(RANGER.replace("12.5", written)).to_string().contains(fix),
            "{written}"
        );
    }
}
