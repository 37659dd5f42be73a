//! Stand-ins, and the settings that the tests play in.

use di_core::prelude::*;
use dungeon::combat::{Damageable, Hitbox, Team};
use dungeon::space::{Map, Transform};
use dungeon::{Controls, Game, Hero, Intent, Progress, STEP};
use glam::Vec2;
use memento::MemoryStorage;
use memento::prelude::*;

/// Stands in for the keyboard.
#[derive(Default)]
pub struct Puppet(pub Intent);

#[provides]
impl Controls for Puppet {
    fn intent(&self) -> Intent {
        self.0
    }
}

/// Stands in for anything that can be hit.
#[derive(Behavior, Default)]
pub struct Dummy {
    pub damage: u32,
}

#[provides]
impl Damageable for Dummy {
    fn take_damage(&mut self, amount: u32, _: &mut Context) {
        self.damage += amount;
    }
}

/// A hero at the left of a small room, in an engine with only the one manager that it needs.
pub struct Room {
    pub engine: Engine,
    id: ObjectId,
}

impl Room {
    pub fn new(row: &str) -> Self {
        let mut engine =
            Engine::builder().only::<Progress>().with(Puppet::default()).build().unwrap();
        let room = GameObject::new("room").with(Map::new(row)).child(Hero::at(Vec2::splat(0.5)));
        let id = engine.spawn(engine.root(), room).unwrap();
        Self { engine, id }
    }

    pub fn add_dummy(&mut self, x: f32, team: Team) -> Dep<Dummy> {
        let dummy = GameObject::new("dummy")
            .with(Transform::at(Vec2::new(x, 0.5)))
            .with(Hitbox::new(team, 0.4))
            .with(Dummy::default());
        let dummy = self.engine.spawn(self.id, dummy).unwrap();
        self.engine.get(dummy).unwrap()
    }

    pub fn play(&mut self, intent: Intent, steps: usize) {
        steer(&self.engine, intent);
        (0..steps).for_each(|_| self.engine.update(STEP).unwrap());
    }
}

/// Stands in for the disk.
pub fn saves() -> Saves {
    Saves::new(MemoryStorage::new())
}

pub fn new_game(saves: &Saves) -> Game {
    Game::new(Engine::builder().with(saves.clone()).with(Puppet::default())).unwrap()
}

pub fn steer(engine: &Engine, intent: Intent) {
    engine.global::<Puppet>().unwrap().borrow_mut().0 = intent;
}

pub fn play(game: &mut Game, steps: usize) {
    (0..steps).for_each(|_| game.step().unwrap());
}

pub fn hero(engine: &Engine) -> Dep<Hero> {
    engine.global().unwrap()
}

/// The object of the floor that the hero is on.
pub fn level(game: &Game) -> ObjectId {
    game.engine.parent(hero(&game.engine).object()).unwrap()
}

pub fn spawn(game: &mut Game, object: GameObject) -> ObjectId {
    game.engine.spawn(level(game), object).unwrap()
}

pub fn position(game: &Game, id: ObjectId) -> Vec2 {
    game.engine.get::<Transform>(id).unwrap().borrow().position()
}

pub fn checksum(game: &Game) -> u64 {
    game.engine.snapshot().unwrap().checksum()
}
