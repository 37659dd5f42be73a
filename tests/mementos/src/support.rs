use std::fmt::Debug;

use memento::prelude::*;
use memento::{Error, Format, Header, Limits, Stored};

pub const FORMATS: [Format; 3] = [Format::Json, Format::Binary, Format::Compressed];

pub fn encode<T: Stored>(snapshot: &Snapshot<T>, format: Format) -> Vec<u8> {
    snapshot.encode(format, &Header::default(), &Limits::default()).unwrap()
}

pub fn load<T: Memento + Default>(file: impl AsRef<[u8]>) -> Result<T, Error> {
    let mut value = T::default();
    value.restore(&Snapshot::from_bytes(file.as_ref())?);
    Ok(value)
}

#[track_caller]
pub fn refusal<T: Stored>(file: impl AsRef<[u8]>) -> Error {
    Snapshot::<T>::from_bytes(file.as_ref()).unwrap_err()
}

/// Compares by `Debug`, under which NaN equals itself and `-0.0` differs from `0.0`.
#[track_caller]
pub fn assert_round_trips<T: Memento + Default + Debug>(value: &T) {
    for format in FORMATS {
        let loaded: T = load(encode(&value.snapshot(), format)).unwrap();
        assert_eq!(format!("{loaded:?}"), format!("{value:?}"), "{format:?}");
        assert_eq!(loaded.snapshot().checksum(), value.snapshot().checksum(), "{format:?}");
    }
}

/// The content of a value's JSON file, without spaces.
pub fn data_of<T: Memento>(value: &T) -> String {
    let json: String = value.snapshot().to_json().unwrap().split_whitespace().collect();
    json.split_once("\"data\":").unwrap().1.strip_suffix('}').unwrap().to_owned()
}
