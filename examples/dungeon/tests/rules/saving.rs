use dungeon::events::{Notice, WaveCleared};
use dungeon::saving::{AUTO_SLOT, QUICK_SLOT, Quick};
use dungeon::space::Map;
use dungeon::{Game, Intent, Item, Progress, Settings};
use glam::Vec2;
use memento::prelude::*;

use crate::stand_ins::*;

/// A game in the thick of its first wave.
fn busy_game(saves: &Saves) -> Game {
    let mut game = new_game(saves);
    steer(&game.engine, Intent { shoot: Vec2::X, ..Intent::default() });
    play(&mut game, 400);
    game
}

fn last_notice(game: &Game) -> Option<String> {
    game.hud().unwrap().borrow().notices.last().map(|notice| notice.text.clone())
}

#[test]
fn a_rewound_game_plays_out_the_same_again() {
    let mut game = busy_game(&saves());
    let earlier = checksum(&game);
    play(&mut game, 120);
    let later = checksum(&game);
    assert_ne!(earlier, later);

    (0..120).for_each(|_| assert!(game.rewind().unwrap()));
    assert_eq!(checksum(&game), earlier);
    play(&mut game, 120);
    assert_eq!(checksum(&game), later);
}

#[test]
fn a_rewind_takes_back_gold_and_leaves_the_settings() {
    let mut game = new_game(&saves());
    spawn(&mut game, Item::Coin.at(Map::MIDDLE));
    play(&mut game, 1);
    assert_eq!(game.hud().unwrap().borrow().gold, 10);
    let settings = game.engine.global::<Settings>().unwrap();
    settings.borrow_mut().shake = false;

    game.rewind().unwrap();
    assert_eq!(game.hud().unwrap().borrow().gold, 0);
    assert!(!settings.borrow().shake);
}

#[test]
fn a_pause_stops_the_dungeon_but_not_the_hud() {
    let mut game = busy_game(&saves());
    game.set_paused(true).unwrap();
    game.engine.emit(Notice("Hello".into())).unwrap();
    let (state, reserve) = (checksum(&game), game.rewind_reserve());
    play(&mut game, 200);
    assert_eq!((checksum(&game), game.rewind_reserve()), (state, reserve));
    assert_eq!(last_notice(&game), None);
}

#[test]
fn a_save_from_the_pause_menu_has_a_summary_and_loads_running() {
    let saves = saves();
    let mut game = busy_game(&saves);
    let running = checksum(&game);
    game.set_paused(true).unwrap();
    game.save("slot1").unwrap();
    assert_eq!(saves.list().unwrap()[0].summary::<Progress>().unwrap(), game.progress().ok());

    let mut later = new_game(&saves);
    later.load("slot1").unwrap();
    assert_eq!(checksum(&later), running);
}

#[test]
fn a_damaged_slot_falls_back_on_the_save_before_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = busy_game(&Saves::at(folder.path()));
    let earlier = checksum(&game);
    for _ in 0..2 {
        game.save("slot1").unwrap();
        play(&mut game, 10);
    }
    std::fs::write(folder.path().join("slot1.json"), "{ \"cut").unwrap();

    game.load("slot1").unwrap();
    assert_eq!(checksum(&game), earlier);
    assert!(last_notice(&game).unwrap().contains("damaged"));
}

#[test]
fn a_quickload_returns_to_the_quicksave() {
    let mut game = busy_game(&saves());
    game.engine.emit(Quick::Save).unwrap();
    let saved = checksum(&game);
    play(&mut game, 60);
    game.engine.emit(Quick::Load).unwrap();
    assert_eq!(checksum(&game), saved);
    assert_eq!(last_notice(&game).unwrap(), "Quickloaded");
}

#[test]
fn a_missing_or_damaged_quicksave_is_only_a_notice() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = busy_game(&Saves::at(folder.path()));
    let before = checksum(&game);
    game.engine.emit(Quick::Load).unwrap();
    assert_eq!(last_notice(&game).unwrap(), "No quicksave yet");

    std::fs::write(folder.path().join(format!("{QUICK_SLOT}.json")), "{ \"cut").unwrap();
    game.engine.emit(Quick::Load).unwrap();
    assert!(last_notice(&game).unwrap().contains("quick.json"));
    assert_eq!(checksum(&game), before);
}

#[test]
fn an_autosave_holds_the_moment_of_the_cleared_wave() {
    let saves = saves();
    let mut game = busy_game(&saves);
    game.engine.emit(WaveCleared).unwrap();
    let cleared = checksum(&game);
    play(&mut game, 5);
    drop(game);

    let mut later = new_game(&saves);
    later.load(AUTO_SLOT).unwrap();
    assert_eq!(checksum(&later), cleared);
}

#[test]
fn the_autosave_can_be_turned_off() {
    let saves = saves();
    let mut game = new_game(&saves);
    game.engine.global::<Settings>().unwrap().borrow_mut().autosave = false;
    game.engine.emit(WaveCleared).unwrap();
    drop(game);
    assert!(saves.list().unwrap().is_empty());
}
