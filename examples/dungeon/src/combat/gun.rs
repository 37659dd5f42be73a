//! Guns and their bullets.

use di_core::prelude::*;
use glam::Vec2;
use memento::prelude::*;

use super::damage::{Blow, Team};
use crate::events::{Effect, EffectKind};
use crate::space::{Map, Tile, Transform};
use crate::sprite::Look;

/// Shoots fans of bullets, for the hero and for monsters alike.
#[derive(Behavior, Memento, Default)]
pub struct Gun {
    /// The time between shots.
    pub interval: f32,
    bullets: u8,
    spread: f32,
    team: Team,
    cooldown: f32,
    #[inject]
    transform: Dep<Transform>,
    #[inject(recursive)]
    map: Dep<Map>,
}

impl Gun {
    /// A gun that shoots one bullet each `interval`, starting after the first.
    pub fn new(team: Team, interval: f32) -> Self {
        Self { team, interval, cooldown: interval, bullets: 1, ..Self::default() }
    }

    /// Shoots this many bullets at once from now on, `spread` apart.
    pub fn set_fan(&mut self, bullets: u8, spread: f32) {
        (self.bullets, self.spread) = (bullets, spread);
    }

    /// Shoots, unless it is still cooling down.
    pub fn fire(&mut self, direction: Vec2, cx: &mut Context) {
        if self.cooldown > 0.0 {
            return;
        }
        self.cooldown = self.interval;
        let (look, speed) = match self.team {
            Team::Hero => (Look::Bolt, 15.0),
            Team::Monsters | Team::Scenery => (Look::Fireball, 5.0),
        };
        for index in 0..self.bullets {
            let turn = (f32::from(index) - f32::from(self.bullets - 1) / 2.0) * self.spread;
            let mut transform = Transform::at(self.transform.borrow().position());
            transform.angle = direction.to_angle() + turn;
            let velocity = Vec2::from_angle(transform.angle) * speed;
            let bullet = Bullet { team: self.team, velocity, ..Bullet::default() };
            // Below the level, so that it neither follows the shooter nor dies with it.
            cx.spawn(self.map.object(), look.object().with(transform).with(bullet));
        }
    }
}

impl Lifecycle for Gun {
    fn update(&mut self, cx: &mut Context) {
        self.cooldown = (self.cooldown - cx.dt()).max(0.0);
    }
}

/// Flies until it meets a wall or something that it can hurt.
#[derive(Behavior, Memento, Default)]
pub struct Bullet {
    /// Who shot it.
    pub team: Team,
    /// In tiles a second.
    pub velocity: Vec2,
    #[inject]
    transform: Dep<Transform>,
    #[inject(recursive)]
    map: Dep<Map>,
}

impl Bullet {
    /// Where it is.
    pub fn position(&self) -> Vec2 {
        self.transform.borrow().position()
    }
}

impl Lifecycle for Bullet {
    fn update(&mut self, cx: &mut Context) {
        self.transform.borrow_mut().offset += self.velocity * cx.dt();
        let center = self.position();
        let blow = Blow { team: self.team, center, radius: 0.14, damage: 1 };
        if self.map.borrow().tile(Map::cell(center)) == Tile::Wall || blow.strike(cx) {
            cx.emit(Effect(EffectKind::Impact, center));
            cx.destroy(cx.object());
        }
    }
}
