//! Shows that saving and loading cost the same for each object, however many there are.
//!
//! `cargo run --release -p mementos --example million`

use std::error::Error;
use std::time::Instant;

use di_core::prelude::*;
use memento::prelude::*;
use memento::{Format, Header, Limits};

#[derive(Behavior, Memento)]
struct Position {
    x: f32,
    y: f32,
}

#[derive(Behavior, Memento)]
struct Health {
    hp: u32,
}

fn world(objects: u32) -> Result<Engine, di_core::Error> {
    let mut engine = Engine::new()?;
    let mut ids = vec![engine.root()];
    for hp in 0..objects {
        let unit =
            GameObject::new("unit").with(Position { x: hp as f32, y: 0.25 }).with(Health { hp });
        ids.push(engine.spawn(ids[ids.len() / 10], unit)?);
    }
    Ok(engine)
}

/// The most memory that the process has held so far, in bytes. Only Linux says.
fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes * 1024)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("For each object:");
    for objects in [10_000, 100_000, 1_000_000] {
        let engine = world(objects)?;
        for format in [Format::Binary, Format::Json] {
            let start = Instant::now();
            let file = engine.snapshot()?.encode(format, &Header::default(), &Limits::default())?;
            let (save, mut copy) = (start.elapsed(), Engine::new()?);
            copy.restore(&Snapshot::from_bytes(&file)?)?;
            let load = start.elapsed() - save;
            assert_eq!(copy.snapshot()?.checksum(), engine.snapshot()?.checksum());

            let (size, peak) =
                (file.len() as u32 / objects, peak_memory().unwrap_or(0) / u64::from(objects));
            let (save, load) = (save / objects, load / objects);
            println!(
                "{objects:>9} {format:?}: save {save:?}, load {load:?}, file {size} B, peak memory {peak} B"
            );
        }
    }
    Ok(())
}
