//! Spikes, blades, shields and barrels.

use di_core::prelude::*;
use glam::Vec2;
use memento::prelude::*;

use super::damage::{Blow, Damageable, Hitbox, Team};
use super::health::{Health, OnDeath};
use crate::events::{Effect, EffectKind};
use crate::space::{Body, Transform};
use crate::sprite::Look;

/// Hurts what it touches.
#[derive(Behavior, Memento, Default)]
pub struct Spikes {
    team: Team,
    radius: f32,
    cooldown: f32,
    #[inject]
    transform: Dep<Transform>,
}

impl Spikes {
    pub fn new(team: Team, radius: f32) -> Self {
        Self { team, radius, ..Self::default() }
    }
}

impl Lifecycle for Spikes {
    fn update(&mut self, cx: &mut Context) {
        self.cooldown = (self.cooldown - cx.dt()).max(0.0);
        let center = self.transform.borrow().position();
        let blow = Blow { team: self.team, center, radius: self.radius, damage: 1 };
        if self.cooldown == 0.0 && blow.strike(cx) {
            self.cooldown = 0.12;
        }
    }
}

/// Stops bullets and takes no harm.
#[derive(Behavior, Memento)]
struct Armor;

#[provides]
impl Damageable for Armor {
    fn take_damage(&mut self, _: u32, _: &mut Context) {}
}

#[derive(Behavior, Memento)]
struct Explosive;

#[provides]
impl OnDeath for Explosive {
    fn on_death(&mut self, center: Vec2, cx: &mut Context) {
        Blow { team: Team::Scenery, center, radius: 2.2, damage: 8 }.strike(cx);
        cx.emit(Effect(EffectKind::Blast, center));
    }
}

pub fn blade() -> GameObject {
    Look::Blade.object().with(Spikes::new(Team::Hero, 0.35))
}

pub fn shield() -> GameObject {
    Look::Shield.object().with(Armor).with(Hitbox::new(Team::Monsters, 0.3))
}

pub fn barrel(position: Vec2) -> GameObject {
    Look::Barrel
        .at(position)
        .with(Body::new(0.4))
        .with(Hitbox::new(Team::Scenery, 0.4))
        .with(Health::new(2))
        .with(Explosive)
}
