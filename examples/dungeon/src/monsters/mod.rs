//! The monsters, each put together from the same few behaviors.

mod navigator;
mod tactics;

use std::f32::consts::TAU;

use di_core::prelude::*;
use glam::Vec2;
use serde::{Deserialize, Serialize};

pub(crate) use navigator::Navigator;
pub(crate) use tactics::Chase;
use tactics::Marksman;

use crate::combat::{Gun, Health, Hitbox, Spikes, Team, shield};
use crate::items::Loot;
use crate::space::{Body, orbit};
use crate::sprite::Look;

/// A kind of monster.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Monster {
    /// Slow.
    Slime,
    /// Quick and frail.
    Bat,
    /// Shoots from afar.
    Cultist,
    /// Tough, behind circling shields.
    Knight,
    /// The master of the dungeon, who shoots in rings.
    Warden,
}

impl Monster {
    /// This monster's object, to spawn in a level.
    pub fn at(self, position: Vec2) -> GameObject {
        let monster = |look: Look, health, radius: f32| {
            look.at(position)
                .with(Body::new(radius.min(0.45)))
                .with(Hitbox::new(Team::Monsters, radius))
                .with(Spikes::new(Team::Monsters, radius + 0.05))
                .with(Health::new(health))
                .with(Loot::default())
        };
        let gun = |interval, bullets, spread| {
            let mut gun = Gun::new(Team::Monsters, interval);
            gun.set_fan(bullets, spread);
            gun
        };
        match self {
            Self::Slime => monster(Look::Slime, 3, 0.4).with(Chase::new(2.0, 0.0)),
            Self::Bat => monster(Look::Bat, 1, 0.32).with(Chase::new(3.8, 0.0)),
            Self::Cultist => monster(Look::Cultist, 5, 0.38)
                .with(Chase::new(2.2, 7.0))
                .with(gun(1.8, 1, 0.0))
                .with(Marksman::default()),
            Self::Knight => monster(Look::Knight, 14, 0.45)
                .with(Chase::new(2.4, 0.0))
                .child(orbit(2, 0.85, 2.2, shield)),
            Self::Warden => monster(Look::Warden, 200, 0.9)
                .with(Chase::new(1.3, 4.0))
                // An odd number, so that one flies straight at the hero.
                .with(gun(1.4, 15, TAU / 15.0))
                .with(Marksman::default())
                .child(orbit(4, 1.6, -1.2, shield)),
        }
    }
}
