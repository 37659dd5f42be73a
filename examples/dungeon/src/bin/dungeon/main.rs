//! Plays the dungeon without a display: an autopilot clears the first floor, the game is saved, and
//! a new engine loads it and plays on.

mod autopilot;
mod narrator;

use di_core::prelude::*;
use dungeon::{Error, Floor, Game, Outcome, Progress, STEP};
use memento::prelude::*;

use crate::autopilot::Autopilot;
use crate::narrator::Narrator;

/// Decides the run, unless the command line has another number.
const SEED: u64 = 1;
/// How far both engines play from the save before they are compared.
const REPLAY_STEPS: usize = 600;

fn main() -> Result<(), Error> {
    let folder = tempfile::tempdir()?;
    let saves = Saves::at(folder.path());
    let new_game = || Game::new(Engine::builder().with(saves.clone()).with(Autopilot::default()));

    println!("A new game");
    let mut first = new_game()?;
    first.engine.register_global(Narrator::default())?;
    first.restart(std::env::args().nth(1).map_or(Ok(SEED), |seed| seed.parse())?)?;
    play_until(&mut first, |progress| progress.floor == Floor::Forge)?;
    first.save("slot1")?;
    println!("Saved: {}", first.progress()?);

    first.engine.remove_global::<Narrator>()?;
    let expected = checksum_after_playing_on(&mut first)?;
    drop(first);

    let mut second = new_game()?;
    second.load("slot1")?;
    println!("\nLoaded in a new engine: {}", second.progress()?);
    second.engine.register_global(Narrator::default())?;
    if checksum_after_playing_on(&mut second)? != expected {
        return Err("the loaded game went another way than the first".into());
    }
    println!("{REPLAY_STEPS} steps on, both engines have the checksum {expected:016x}");

    play_until(&mut second, |_| false)?;
    let progress = second.progress()?;
    let verdict = if progress.outcome == Some(Outcome::Won) { "Won" } else { "Lost" };
    println!("{verdict}: {progress}");
    Ok(())
}

/// Plays until the goal is reached or the run ends.
fn play_until(game: &mut Game, goal: impl Fn(Progress) -> bool) -> Result<(), Error> {
    loop {
        let progress = game.progress()?;
        if goal(progress) || progress.outcome.is_some() {
            return Ok(());
        }
        if progress.seconds > 600.0 {
            return Err(format!("the autopilot is stuck at {progress}").into());
        }
        // Nobody will rewind this run, so it skips the recording that `Game::step` does.
        game.engine.update(STEP)?;
    }
}

fn checksum_after_playing_on(game: &mut Game) -> Result<u64, Error> {
    for _ in 0..REPLAY_STEPS {
        game.engine.update(STEP)?;
    }
    Ok(game.engine.snapshot()?.checksum())
}
