//! Starts each corpus with sound files, so that the fuzzer begins deep inside the formats.

use std::fs;

use di_core::Engine;
use memento::{Format, Header, Limits, Snapshot, Stored, Summary};
use memento_fuzz::game::{Health, Hoard};

fn seed<T: Stored>(name: &str, json: &str) -> Result<(), Box<dyn std::error::Error>> {
    let snapshot = Snapshot::<T>::from_json(json)?;
    let header = Header {
        saved_at: Some(std::time::UNIX_EPOCH),
        summary: Some(Summary::of(&Health::default())?),
    };
    fs::write(format!("corpus/json/{name}"), json)?;
    for format in [Format::Binary, Format::Compressed] {
        fs::write(
            format!("corpus/binary/{name}-{format:?}"),
            snapshot.encode(format, &header, &Limits::default())?,
        )?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    fs::create_dir_all("corpus/json")?;
    fs::create_dir_all("corpus/binary")?;
    seed::<Engine>("engine", include_str!("engine.json"))?;
    seed::<Hoard>("hoard", include_str!("hoard.json"))
}
