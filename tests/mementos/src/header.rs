//! What a menu can learn from the start of a file.

use std::time::{Duration, SystemTime};

use memento::prelude::*;
use memento::{ErrorKind, Header, Limits, Summary};

use crate::support::FORMATS;

#[derive(Memento, Debug, PartialEq)]
struct Progress {
    level: String,
    seconds: f64,
}

#[derive(Memento)]
struct Atlas {
    places: Vec<String>,
}

fn progress() -> Progress {
    Progress { level: "Crypt".into(), seconds: 61.5 }
}

fn header() -> Header {
    let saved_at = SystemTime::UNIX_EPOCH + Duration::from_millis(1_700_000_000_123);
    Header { saved_at: Some(saved_at), summary: Some(Summary::of(&progress()).unwrap()) }
}

#[track_caller]
fn assert_is_the_header(read: Header) {
    assert_eq!(read.saved_at, header().saved_at);
    assert_eq!(read.summary.unwrap().get::<Progress>().unwrap(), progress());
}

#[test]
fn the_start_of_a_file_gives_its_header() {
    let (atlas, limits) =
        (Atlas { places: (0..500).map(|n| format!("東{n}")).collect() }, Limits::default());
    for format in FORMATS {
        let file = atlas.snapshot().encode(format, &header(), &limits).unwrap();
        (200..230)
            .for_each(|len| assert_is_the_header(Header::read(&file[..len], &limits).unwrap()));
        assert_is_the_header(Header::verify(&file, &limits).unwrap());
        assert_eq!(Header::read(&file[..40], &limits).unwrap_err().kind(), ErrorKind::Damaged);
    }
}

#[test]
fn a_header_is_found_after_an_editor_sorts_the_keys() {
    let file = Atlas { places: vec![] }
        .snapshot()
        .encode(FORMATS[0], &header(), &Limits::default())
        .unwrap();
    let sorted: std::collections::BTreeMap<String, serde_json::Value> =
        serde_json::from_slice(&file).unwrap();
    assert_is_the_header(
        Header::read(&serde_json::to_vec(&sorted).unwrap(), &Limits::default()).unwrap(),
    );
}

#[test]
fn a_summary_of_another_type_is_an_error() {
    assert_eq!(header().summary.unwrap().get::<Atlas>().err().unwrap().kind(), ErrorKind::Mismatch);
}

#[test]
fn the_content_of_a_binary_file_is_message_pack() {
    let file = progress().snapshot().to_bytes().unwrap();
    let header_len = u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
    let content: serde_json::Value = rmp_serde::from_slice(&file[36 + header_len..]).unwrap();
    assert_eq!(content, serde_json::json!({"level": "Crypt", "seconds": 61.5}));
}
