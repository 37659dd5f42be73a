//! Things to pick up, and where they come from.

use di_core::prelude::*;
use glam::Vec2;
use memento::prelude::*;
use serde::{Deserialize, Serialize};

use crate::combat::{Health, Hitbox, OnDeath, Team, blade};
use crate::dice::Dice;
use crate::events::{Effect, EffectKind, GoldChanged, Notice};
use crate::hero::Hero;
use crate::progress::Progress;
use crate::space::{Body, Map, Transform, orbit};
use crate::sprite::Look;

/// An item this near drifts to the hero.
const PULL_RANGE: f32 = 2.2;

/// What a [`Pickup`] gives.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
pub enum Item {
    /// Ten gold.
    #[default]
    Coin,
    /// One heart.
    Heart,
    /// A quicker gun.
    Haste,
    /// This many bolts in each shot.
    Volley(u8),
    /// Two blades that circle the hero.
    Blades,
}

impl Item {
    /// This item lying on the ground.
    pub fn at(self, position: Vec2) -> GameObject {
        let look = match self {
            Self::Coin => Look::Coin,
            Self::Heart => Look::Heart,
            Self::Haste | Self::Volley(_) | Self::Blades => Look::Upgrade,
        };
        look.at(position).with(Pickup { item: self, ..Pickup::default() })
    }
}

/// Gives the hero an item on touch.
#[derive(Behavior, Memento, Default)]
pub struct Pickup {
    item: Item,
    #[inject]
    transform: Dep<Transform>,
    #[inject_global]
    hero: Dep<Hero>,
    #[inject_global]
    progress: Dep<Progress>,
}

impl Pickup {
    /// Whether the hero has a use for it. If not, it stays for later.
    pub fn is_wanted(&self) -> bool {
        let hearts = self.hero.borrow().hearts();
        hearts > 0 && (self.item != Item::Heart || hearts < Hero::MAX_HEARTS)
    }

    fn give(&self, cx: &mut Context) {
        let mut hero = self.hero.borrow_mut();
        match self.item {
            Item::Coin => {
                let mut progress = self.progress.borrow_mut();
                progress.gold += 10;
                cx.emit(GoldChanged(progress.gold));
            }
            Item::Heart => hero.heal(1, cx),
            Item::Haste => {
                hero.gun().borrow_mut().interval *= 0.75;
                cx.emit(Notice("Haste: you shoot faster".into()));
            }
            Item::Volley(bolts) => {
                hero.gun().borrow_mut().set_fan(bolts, 0.13);
                cx.emit(Notice(format!("Volley: {bolts} bolts at once")));
            }
            Item::Blades => {
                cx.spawn(self.hero.object(), orbit(2, 1.3, 4.5, blade));
                cx.emit(Notice("Blades: they circle you".into()));
            }
        }
    }
}

impl Lifecycle for Pickup {
    fn update(&mut self, cx: &mut Context) {
        let position = self.transform.borrow().position();
        let to_hero = self.hero.borrow().position() - position;
        let distance = to_hero.length();
        if distance > PULL_RANGE || !self.is_wanted() {
            return;
        }
        if distance > 0.4 {
            self.transform.borrow_mut().offset += to_hero / distance * 8.0 * cx.dt();
        } else {
            self.give(cx);
            cx.emit(Effect(EffectKind::Pickup, position));
            cx.destroy(cx.object());
        }
    }
}

/// Drops a coin, or now and then a heart.
#[derive(Behavior, Memento, Default)]
pub(crate) struct Loot {
    #[inject(recursive)]
    map: Dep<Map>,
    #[inject_global]
    dice: Dep<Dice>,
}

#[provides]
impl OnDeath for Loot {
    fn on_death(&mut self, position: Vec2, cx: &mut Context) {
        let item = if self.dice.borrow_mut().roll(16) == 0 { Item::Heart } else { Item::Coin };
        cx.spawn(self.map.object(), item.at(position));
    }
}

pub(crate) fn urn(position: Vec2) -> GameObject {
    Look::Urn
        .at(position)
        .with(Body::new(0.3))
        .with(Hitbox::new(Team::Scenery, 0.35))
        .with(Health::new(1))
        .with(Loot::default())
}
