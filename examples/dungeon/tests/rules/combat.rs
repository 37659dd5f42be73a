use dungeon::combat::{Bullet, Health, Team};
use dungeon::space::{Map, Transform};
use dungeon::{Hero, Intent, Item, Monster, Outcome, Pickup};
use glam::{Vec2, vec2};

use crate::stand_ins::*;

const SHOOT_RIGHT: Intent = Intent { walk: Vec2::ZERO, shoot: Vec2::X, dash: false };
const WALK_RIGHT: Intent = Intent { walk: Vec2::X, shoot: Vec2::ZERO, dash: false };

#[test]
fn a_bullet_passes_friends_and_stops_at_the_first_foe() {
    let mut room = Room::new("........");
    let dummies = [(2.5, Team::Hero), (4.5, Team::Monsters), (6.5, Team::Monsters)]
        .map(|(x, team)| room.add_dummy(x, team));
    room.play(SHOOT_RIGHT, 20);
    room.play(Intent::default(), 40);
    assert_eq!(dummies.map(|dummy| dummy.borrow().damage), [0, 1, 0]);
    assert_eq!(room.engine.all::<Bullet>().len(), 0);
}

#[test]
fn a_wall_stops_bullets_and_a_pit_does_not() {
    for (row, is_hit) in [("..#..", false), ("..~..", true)] {
        let mut room = Room::new(row);
        let dummy = room.add_dummy(4.5, Team::Monsters);
        room.play(SHOOT_RIGHT, 60);
        assert_eq!(dummy.borrow().damage > 0, is_hit, "{row}");
    }
}

#[test]
fn not_even_a_dash_crosses_a_wall_or_a_pit() {
    for row in ["..#..", "..~.."] {
        let mut room = Room::new(row);
        room.play(Intent { dash: true, ..WALK_RIGHT }, 120);
        let x = hero(&room.engine).borrow().position().x;
        assert!((1.6..1.7).contains(&x), "{row}: {x}");
    }
}

#[test]
fn blades_circle_the_hero_wherever_it_goes() {
    let mut game = new_game(&saves());
    spawn(&mut game, Item::Blades.at(Map::MIDDLE));
    steer(&game.engine, WALK_RIGHT);
    play(&mut game, 1);
    let blade = game.engine.find("dungeon/The Crypt/hero/orbit/blade").unwrap();
    let offset = |game: &_| position(game, blade) - hero(&game.engine).borrow().position();

    let before = offset(&game);
    play(&mut game, 30);
    assert!((offset(&game).length() - before.length()).abs() < 0.001);
    assert!(offset(&game).distance(before) > 1.0);
}

#[test]
fn a_slain_monster_drops_one_item() {
    let mut game = new_game(&saves());
    let slime = spawn(&mut game, Monster::Slime.at(Map::MIDDLE + vec2(5.0, 0.0)));
    steer(&game.engine, SHOOT_RIGHT);
    play(&mut game, 70);
    assert!(!game.engine.exists(slime));
    assert_eq!(game.engine.all::<Pickup>().len(), 1);
}

#[test]
fn a_barrel_sets_off_the_next() {
    let mut game = new_game(&saves());
    let barrels: Vec<_> = (game.engine.all::<Health>().map(|health| health.object()))
        .filter(|&id| game.engine.name(id) == Some("barrel"))
        .take(2)
        .collect();
    for (&barrel, offset) in barrels.iter().zip([vec2(4.0, 0.0), vec2(4.0, -1.5)]) {
        game.engine.get::<Transform>(barrel).unwrap().borrow_mut().offset = Map::MIDDLE + offset;
    }
    steer(&game.engine, SHOOT_RIGHT);
    play(&mut game, 60);
    assert_eq!(barrels.iter().map(|&id| game.engine.exists(id)).collect::<Vec<_>>(), [false; 2]);
}

#[test]
fn a_crowd_takes_one_heart_at_a_time_and_the_hud_hears_of_it() {
    let mut game = new_game(&saves());
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X] {
        spawn(&mut game, Monster::Slime.at(Map::MIDDLE + side));
    }
    play(&mut game, 60);
    assert_eq!(game.hud().unwrap().borrow().hearts, Hero::MAX_HEARTS - 1);
}

#[test]
fn a_fall_can_be_rewound_however_long_the_player_waits() {
    let mut game = new_game(&saves());
    spawn(&mut game, Monster::Knight.at(Map::MIDDLE + Vec2::X));
    play(&mut game, 1300);
    assert_eq!(game.progress().unwrap().outcome, Some(Outcome::Lost));

    assert!(game.rewind().unwrap());
    assert_eq!(game.progress().unwrap().outcome, None);
    assert_eq!(game.hud().unwrap().borrow().hearts, 1);
}
