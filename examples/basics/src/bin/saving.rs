//! Saving: one derive gives a struct snapshots and save files. No engine is needed.
//!
//! `cargo run -p basics --bin saving`

use memento::ErrorKind;
use memento::prelude::*;

#[derive(Memento, Default)]
struct Player {
    name: String,
    hp: u32,
    bag: Vec<String>,
    /// Not saved, and left alone by a restore.
    #[memento(skip)]
    is_blinking: bool,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut player =
        Player { name: "Zoë".into(), hp: 80, bag: vec!["rope".into()], is_blinking: false };

    let checkpoint = player.snapshot();
    (player.hp, player.is_blinking) = (5, true);
    player.restore(&checkpoint);
    println!("Back at the checkpoint: {} hp, blinking: {}.", player.hp, player.is_blinking);

    // A real game would use `Saves::for_game("my-game")?`, which is in the user's data folder.
    let folder = tempfile::tempdir()?;
    let saves = Saves::at(folder.path());
    saves.save("slot1", &player)?;
    println!("slot1.json:\n{}", std::fs::read_to_string(folder.path().join("slot1.json"))?);

    let mut loaded = Player::default();
    saves.load("slot1", &mut loaded)?;
    println!("Loaded {} with {} hp and {:?}.", loaded.name, loaded.hp, loaded.bag);

    match saves.load("slot2", &mut loaded) {
        Err(error) if error.kind() == ErrorKind::NoSave => println!("Slot 2 is empty."),
        other => other?,
    }
    Ok(())
}
