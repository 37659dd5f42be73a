//! `writer <folder> <first> <count>` saves numbered ledgers, and prints each number once it is saved.
//! A folder of `game:<name>` is that game's own.

use memento::prelude::*;
use saves_tests::Ledger;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, first, count] = &arguments[..] else { Err("expected three arguments")? };
    let saves = match folder.strip_prefix("game:") {
        Some(name) => Saves::for_game(name)?,
        None => Saves::at(folder),
    };
    for number in (first.parse::<u64>()?..).take(count.parse()?) {
        Ledger::save(&saves, number)?;
        println!("{number}");
    }
    Ok(())
}
