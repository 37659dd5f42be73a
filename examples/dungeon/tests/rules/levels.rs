use dungeon::combat::{Health, Hitbox, Team};
use dungeon::space::{Body, Map, Paths};
use dungeon::{Floor, Game, Hero, Intent, Monster, STEP, Stairs};
use glam::{Vec2, vec2};

use crate::stand_ins::*;

/// Removes each monster as it arrives, until the stairs open, and takes them.
fn descend(game: &mut Game) {
    let stairs = (0..10_000).find_map(|_| {
        game.engine.update(STEP * 10.0).unwrap();
        for hitbox in game.engine.all::<Hitbox>() {
            if hitbox.try_borrow().is_ok_and(|hitbox| hitbox.team() == Team::Monsters) {
                game.engine.destroy(hitbox.object()).unwrap();
            }
        }
        game.engine.all::<Stairs>().next()
    });
    let stairs = position(game, stairs.expect("the stairs never opened").object());
    game.engine.get::<Body>(hero(&game.engine).object()).unwrap().borrow_mut().teleport(stairs);
    play(game, 1);
}

#[test]
fn a_monster_finds_its_way_around_walls_and_pits() {
    let mut game = new_game(&saves());
    spawn(&mut game, Monster::Bat.at(vec2(4.5, 5.5)));
    play(&mut game, 270);
    assert!(hero(&game.engine).borrow().hearts() < Hero::MAX_HEARTS);
}

#[test]
fn the_hero_lives_on_in_the_next_level_and_uses_its_map() {
    let mut game = new_game(&saves());
    let (hero, crypt) = (hero(&game.engine), level(&game));
    descend(&mut game);
    assert!(!game.engine.exists(crypt));
    assert_eq!(game.hud().unwrap().borrow().floor, Floor::Forge);

    // In the crypt, a pit would be in the way.
    steer(&game.engine, Intent { walk: Vec2::X, ..Intent::default() });
    play(&mut game, 120);
    assert!(hero.borrow().position().x > 23.0);
}

#[test]
fn a_rewind_climbs_back_up_the_stairs() {
    let mut game = new_game(&saves());
    descend(&mut game);
    game.rewind().unwrap();
    assert_eq!(game.engine.name(level(&game)), Some("The Crypt"));
    assert_eq!(game.hud().unwrap().borrow().floor, Floor::Crypt);
}

#[test]
fn every_door_and_all_scenery_can_be_reached() {
    let mut game = new_game(&saves());
    let check = |game: &Game| {
        let map = game.engine.get::<Map>(level(game)).unwrap();
        let map = map.borrow();
        let paths = Paths::to(Map::cell(Map::MIDDLE), &map);
        let scenery = game.engine.all::<Health>().map(|health| position(game, health.object()));
        for place in map.marked(b'*').chain(map.marked(b'>')).chain(scenery) {
            assert!(paths.waypoint(place).is_some(), "{place}");
        }
    };
    check(&game);
    descend(&mut game);
    check(&game);
}
