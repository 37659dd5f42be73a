//! Who can be hit, and by whom.

use di_core::prelude::*;
use glam::Vec2;
use memento::prelude::*;
use serde::{Deserialize, Serialize};

use crate::space::Transform;

/// Anything that a bullet, a blade or a blast can hit: the hero, a monster's health, a shield.
pub trait Damageable {
    /// Takes a hit. `cx` is the victim's own.
    fn take_damage(&mut self, amount: u32, cx: &mut Context);
}

/// Whose side something is on.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
pub enum Team {
    /// Hurts monsters and scenery.
    Hero,
    /// Hurts only the hero.
    #[default]
    Monsters,
    /// Hurts everyone.
    Scenery,
}

impl Team {
    fn hurts(self, victim: Self) -> bool {
        match self {
            Self::Hero => victim != Self::Hero,
            Self::Monsters => victim == Self::Hero,
            Self::Scenery => true,
        }
    }
}

/// The circle in which its object's `dyn Damageable` can be hit.
#[derive(Behavior, Memento, Default)]
pub struct Hitbox {
    team: Team,
    radius: f32,
    #[inject]
    transform: Dep<Transform>,
    #[inject]
    victim: Dep<dyn Damageable>,
}

impl Hitbox {
    /// A circle around its object.
    pub fn new(team: Team, radius: f32) -> Self {
        Self { team, radius, ..Self::default() }
    }

    /// Whose side it is on.
    pub fn team(&self) -> Team {
        self.team
    }

    /// Its center.
    pub fn position(&self) -> Vec2 {
        self.transform.borrow().position()
    }
}

/// Damage to everything in a circle.
pub(super) struct Blow {
    pub team: Team,
    pub center: Vec2,
    pub radius: f32,
    pub damage: u32,
}

impl Blow {
    /// Deals the damage, and says whether anything was hit.
    pub fn strike(self, cx: &mut Context) -> bool {
        let mut has_hit = false;
        for hitbox in cx.all::<Hitbox>() {
            let hitbox = hitbox.borrow();
            let reach = self.radius + hitbox.radius;
            if self.team.hurts(hitbox.team)
                && hitbox.position().distance_squared(self.center) < reach * reach
            {
                // Once nothing is borrowed, the victim is free to hit back, as a barrel does.
                cx.later(&hitbox.victim, move |victim, cx| victim.take_damage(self.damage, cx));
                has_hit = true;
            }
        }
        has_hit
    }
}
