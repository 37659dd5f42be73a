//! The player's character.

use di_core::prelude::*;
use glam::Vec2;
use memento::prelude::*;

use crate::combat::{Damageable, Gun, Hitbox, Team};
use crate::controls::Controls;
use crate::events::{Effect, EffectKind, HeartsChanged};
use crate::progress::{Outcome, Progress};
use crate::space::Body;
use crate::sprite::Look;

const WALK_SPEED: f32 = 5.2;
const DASH_SPEED: f32 = 15.0;
const DASH_TIME: f32 = 0.16;
const DASH_INTERVAL: f32 = 0.9;
/// How long a wound protects from the next.
const GRACE_TIME: f32 = 1.2;

/// A manager that lives on an object: while it does, anything can `#[inject_global]` it.
#[singleton(manual)]
#[derive(Memento, Default)]
pub struct Hero {
    hearts: u32,
    facing: Vec2,
    grace: f32,
    dash_cooldown: f32,
    #[inject]
    body: Dep<Body>,
    #[inject]
    gun: Dep<Gun>,
    #[inject_global]
    controls: Dep<dyn Controls>,
    #[inject_global]
    progress: Dep<Progress>,
}

impl Hero {
    /// The hearts of an unhurt hero.
    pub const MAX_HEARTS: u32 = 6;

    /// The hero's object, to spawn below a [`Map`](crate::space::Map).
    pub fn at(position: Vec2) -> GameObject {
        Look::Hero
            .at(position)
            .with(Self { hearts: Self::MAX_HEARTS, facing: Vec2::X, ..Self::default() })
            .with(Body::new(0.34))
            .with(Hitbox::new(Team::Hero, 0.26))
            .with(Gun::new(Team::Hero, 0.26))
    }

    /// Where the hero is.
    pub fn position(&self) -> Vec2 {
        self.body.borrow().position()
    }

    /// Which way the hero looks.
    pub fn facing(&self) -> Vec2 {
        self.facing
    }

    /// The hearts that are left.
    pub fn hearts(&self) -> u32 {
        self.hearts
    }

    /// Whether a fresh wound still protects from the next.
    pub fn is_recovering(&self) -> bool {
        self.grace > 0.0
    }

    pub(crate) fn teleport(&mut self, to: Vec2) {
        self.body.borrow_mut().teleport(to);
    }

    pub(crate) fn gun(&self) -> &Dep<Gun> {
        &self.gun
    }

    pub(crate) fn heal(&mut self, hearts: u32, cx: &mut Context) {
        self.hearts = (self.hearts + hearts).min(Self::MAX_HEARTS);
        cx.emit(HeartsChanged(self.hearts));
    }

    fn is_dashing(&self) -> bool {
        self.dash_cooldown > DASH_INTERVAL - DASH_TIME
    }
}

impl Lifecycle for Hero {
    fn update(&mut self, cx: &mut Context) {
        self.grace = (self.grace - cx.dt()).max(0.0);
        self.dash_cooldown = (self.dash_cooldown - cx.dt()).max(0.0);
        if self.is_dashing() {
            return cx.emit(Effect(EffectKind::Dash, self.position()));
        }

        let intent = self.controls.borrow().intent();
        let (walk, shoot) = (intent.walk.try_normalize(), intent.shoot.try_normalize());
        self.facing = shoot.or(walk).unwrap_or(self.facing);
        self.body.borrow_mut().velocity = if intent.dash && self.dash_cooldown == 0.0 {
            self.dash_cooldown = DASH_INTERVAL;
            walk.unwrap_or(self.facing) * DASH_SPEED
        } else {
            walk.unwrap_or_default() * WALK_SPEED
        };
        if let Some(direction) = shoot {
            self.gun.borrow_mut().fire(direction, cx);
        }
    }
}

#[provides]
impl Damageable for Hero {
    /// Any hit costs one heart, however hard.
    fn take_damage(&mut self, _: u32, cx: &mut Context) {
        let mut progress = self.progress.borrow_mut();
        if self.is_recovering() || self.is_dashing() || progress.outcome.is_some() {
            return;
        }
        self.hearts = self.hearts.saturating_sub(1);
        self.grace = GRACE_TIME;
        cx.emit(HeartsChanged(self.hearts));
        cx.emit(Effect(EffectKind::Wound, self.position()));
        if self.hearts == 0 {
            progress.outcome = Some(Outcome::Lost);
            // Destroying the hero would be refused, because monsters still need it.
            cx.set_active(cx.object(), false);
        }
    }
}
