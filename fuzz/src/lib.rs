//! What must hold for any bytes at all: loading never panics, hangs or allocates wildly, and
//! whatever loads also saves and loads again, equal.

pub mod game;

use di_core::Engine;
use memento::prelude::*;
use memento::{ErrorKind, Format, Header, Limits, Stored, Subtree};

pub fn check(file: &[u8]) {
    let limits = Limits::default();
    let _ = Header::read(file, &limits).map(|header| format!("{header:?}"));
    let header = Header::verify(file, &limits).unwrap_or_default();

    load::<game::Hoard>(file, &header);
    load::<Subtree>(file, &header);
    let Some(snapshot) = load::<Engine>(file, &header) else { return };
    let mut engine = Engine::new().unwrap();
    let before = engine.snapshot().unwrap();
    assert_eq!(before.diff(&snapshot).is_empty(), before.checksum() == snapshot.checksum());
    match engine.restore(&snapshot) {
        Ok(()) => engine.update(1.0).unwrap(),
        Err(_) => assert_eq!(engine.snapshot().unwrap().checksum(), before.checksum()),
    }
}

fn load<T: Stored>(file: &[u8], header: &Header) -> Option<Snapshot<T>> {
    let snapshot = Snapshot::<T>::from_bytes(file).map_err(|error| error.to_string()).ok()?;
    for format in [Format::Json, Format::Compressed] {
        match snapshot.encode(format, header, &Limits::default()) {
            Ok(again) => assert_eq!(
                Snapshot::<T>::from_bytes(&again).unwrap().checksum(),
                snapshot.checksum()
            ),
            // A migration may deepen a value that was just within the limit.
            Err(error) => assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}"),
        }
    }
    Some(snapshot)
}
