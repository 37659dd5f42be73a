//! Files that are broken, or made to do harm.

use memento::prelude::*;
use memento::{ErrorKind, Format, Header, Limits, LoadOptions};

use crate::round_trip::{Everything, everything};
use crate::support::{FORMATS, encode, refusal};

#[test]
fn every_truncation_is_damage() {
    for (seed, format) in (0..9).zip(FORMATS.into_iter().cycle()) {
        let file = encode(&everything(seed).snapshot(), format);
        for len in 1..file.len() {
            assert_eq!(
                refusal::<Everything>(&file[..len]).kind(),
                ErrorKind::Damaged,
                "{format:?} at {len}"
            );
            assert_eq!(
                Header::verify(&file[..len], &Limits::default()).unwrap_err().kind(),
                ErrorKind::Damaged
            );
        }
    }
}

#[test]
fn every_flipped_bit_of_a_binary_file_is_damage() {
    for format in [Format::Binary, Format::Compressed] {
        let mut file = encode(&everything(1).snapshot(), format);
        for bit in 0..file.len() * 8 {
            file[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(
                refusal::<Everything>(&file).kind(),
                ErrorKind::Damaged,
                "{format:?} at bit {bit}"
            );
            assert_eq!(
                Header::verify(&file, &Limits::default()).unwrap_err().kind(),
                ErrorKind::Damaged
            );
            file[bit / 8] ^= 1 << (bit % 8);
        }
    }
}

#[test]
fn bytes_after_the_end_are_damage() {
    for format in FORMATS {
        let file = [encode(&everything(0).snapshot(), format), b"{}".to_vec()].concat();
        assert_eq!(refusal::<Everything>(file).kind(), ErrorKind::Damaged);
    }
}

#[derive(Memento, Debug, Default)]
struct Blob {
    items: Vec<serde_json::Value>,
}

/// A binary file with right checksums, laid out as the manual says.
fn forge(version: u32, compression: u32, stored: &[u8], content_len: usize) -> Vec<u8> {
    let header = b"\x81\xa4type\xa4Blob";
    let (header_len, stored_len, hash) =
        (header.len() as u32, stored.len() as u32, crc32fast::hash);
    let words = [
        version,
        compression,
        header_len,
        hash(header),
        stored_len,
        hash(stored),
        content_len as u32,
    ];
    let prefix = [&b"\x89MEM"[..], &words.map(u32::to_le_bytes).concat()].concat();
    [&prefix, &hash(&prefix).to_le_bytes()[..], header, stored].concat()
}

fn forge_items(items: &[u8]) -> Vec<u8> {
    let content = [b"\x81\xa5items", items].concat();
    forge(1, 0, &content, content.len())
}

#[test]
fn a_forged_file_loads_if_it_is_sound() {
    assert_eq!(
        forge_items(b"\x91\x07"),
        Blob { items: vec![7.into()] }.snapshot().to_bytes().unwrap()
    );
    assert_eq!(refusal::<Blob>(forge(2, 0, b"", 0)).kind(), ErrorKind::NewerVersion);
}

#[test]
fn a_huge_claimed_length_is_refused() {
    for claim in
        [&b"\xdd\xff\xff\xff\xff"[..], b"\x91\xdf\xff\xff\xff\xff", b"\x91\xdb\xff\xff\xff\xff"]
    {
        assert_eq!(refusal::<Blob>(forge_items(claim)).kind(), ErrorKind::Damaged);
    }
    assert_eq!(refusal::<Blob>(forge(1, 1, b"\0", 200 << 20)).kind(), ErrorKind::Damaged);
    assert_eq!(refusal::<Blob>(forge(1, 1, b"\0", 300 << 20)).kind(), ErrorKind::TooLarge);
}

#[test]
fn endless_nesting_is_refused() {
    for opener in ["[", "{\"a\":", "{\"$some\":", "{\"$map\":[[0,"] {
        let file = format!("{{\"items\": [{}", opener.repeat(100_000));
        assert_eq!(refusal::<Blob>(&file).kind(), ErrorKind::TooLarge, "{opener}");
        Header::verify(file.as_bytes(), &Limits::default()).unwrap_err();
    }
    assert_eq!(refusal::<Blob>(forge_items(&[0x91; 100_000])).kind(), ErrorKind::TooLarge);
}

#[test]
fn a_type_that_recurses_without_reading_is_stopped() {
    #[derive(Memento)]
    struct Chain(#[memento(nested)] Option<Box<Chain>>);

    assert_eq!(
        refusal::<Chain>(r#"{"$memento": 1, "type": "Chain", "data": 5}"#).kind(),
        ErrorKind::TooLarge
    );
}

#[test]
fn the_size_limit_holds_both_ways_and_after_decompression() {
    let snapshot = Blob { items: vec![0.into(); 5_000] }.snapshot();
    let limits = Limits { max_bytes: 1_000, ..Limits::default() };
    assert!(encode(&snapshot, Format::Compressed).len() < limits.max_bytes);
    for format in FORMATS {
        assert_eq!(
            snapshot.encode(format, &Header::default(), &limits).unwrap_err().kind(),
            ErrorKind::TooLarge
        );
        let error = Snapshot::<Blob>::decode(&encode(&snapshot, format), &LoadOptions::new(limits))
            .unwrap_err();
        assert!(
            error.kind() == ErrorKind::TooLarge && error.to_string().contains("max_bytes"),
            "{error}"
        );
    }
}
