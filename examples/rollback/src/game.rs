//! A duel: two ships slide along opposite walls and shoot across. It knows nothing of the network.

use di_core::prelude::*;
use memento::prelude::*;

pub const PLAYERS: usize = 2;
pub const UP: u8 = 1;
pub const DOWN: u8 = 2;
pub const FIRE: u8 = 4;

const WIDTH: i32 = 40;
const HEIGHT: i32 = 12;

/// The keys held in this frame. Not a `Memento`, so a rollback leaves it alone.
#[singleton]
#[derive(Default)]
pub struct Controls {
    pub keys: [u8; PLAYERS],
}

#[singleton]
#[derive(Memento, Default)]
pub struct Tally {
    pub shots: u32,
    pub hits: [u32; PLAYERS],
}

#[derive(Behavior, Memento, Default)]
struct Position {
    x: i32,
    y: i32,
}

#[derive(Behavior, Memento, Default)]
struct Ship {
    player: usize,
    reload: u8,
    #[inject]
    position: Dep<Position>,
    #[inject_global]
    controls: Dep<Controls>,
    #[inject_global]
    tally: Dep<Tally>,
}

impl Lifecycle for Ship {
    fn update(&mut self, cx: &mut Context) {
        let keys = self.controls.borrow().keys[self.player];
        let mut position = self.position.borrow_mut();
        let climb = i32::from(keys & UP != 0) - i32::from(keys & DOWN != 0);
        position.y = (position.y + climb).clamp(0, HEIGHT);

        self.reload = self.reload.saturating_sub(1);
        if keys & FIRE != 0 && self.reload == 0 {
            self.reload = 3;
            self.tally.borrow_mut().shots += 1;
            let speed = if position.x == 0 { 4 } else { -4 };
            let bullet = GameObject::new("bullet")
                .with(Position { x: position.x, y: position.y })
                .with(Bullet { player: self.player, speed, ..Default::default() });
            cx.spawn(cx.root(), bullet);
        }
    }
}

#[derive(Behavior, Memento, Default)]
struct Bullet {
    player: usize,
    speed: i32,
    #[inject]
    position: Dep<Position>,
    #[inject_global]
    tally: Dep<Tally>,
}

impl Lifecycle for Bullet {
    fn update(&mut self, cx: &mut Context) {
        let mut position = self.position.borrow_mut();
        position.x += self.speed;
        if (1..WIDTH).contains(&position.x) {
            return;
        }
        for ship in cx.all::<Ship>() {
            let ship = ship.borrow();
            if ship.player != self.player && (ship.position.borrow().y - position.y).abs() <= 2 {
                self.tally.borrow_mut().hits[self.player] += 1;
            }
        }
        cx.destroy(cx.object());
    }
}

pub fn new_duel() -> Result<Engine, di_core::Error> {
    let mut engine = Engine::new()?;
    for (player, x) in [0, WIDTH].into_iter().enumerate() {
        let ship = GameObject::new("ship")
            .with(Position { x, y: HEIGHT / 2 })
            .with(Ship { player, ..Default::default() });
        engine.spawn(engine.root(), ship)?;
    }
    Ok(engine)
}

/// Stands in for a player: new keys every few frames, so that the other peer guesses wrong.
pub fn keys_of(player: usize, frame: i32) -> u8 {
    fastrand::Rng::with_seed(frame as u64 / 4 * 2 + player as u64).u8(..=UP | DOWN | FIRE)
}
