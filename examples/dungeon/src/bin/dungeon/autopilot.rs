//! Controls that play by themselves.

use di_core::prelude::*;
use dungeon::combat::{Bullet, Health, Hitbox, Team};
use dungeon::space::{Map, Paths, Transform};
use dungeon::{Controls, Hero, Intent, Pickup, Stairs};
use glam::Vec2;

/// A monster or a bullet this near is worth stepping away from.
const WARY_RANGE: f32 = 3.0;

/// Shoots the nearest monster, backs away from danger, and collects things when all is quiet.
///
/// It decides afresh in each step from saved state alone, so a loaded game plays the same.
#[derive(Behavior, Default)]
pub struct Autopilot {
    intent: Intent,
    // Optional, because this is built before there is a hero. It is filled when one is spawned.
    #[inject_global]
    hero: Option<Dep<Hero>>,
}

#[provides]
impl Controls for Autopilot {
    fn intent(&self) -> Intent {
        self.intent
    }
}

impl Lifecycle for Autopilot {
    fn update(&mut self, cx: &mut Context) {
        if let (Some(hero), Some(map)) = (&self.hero, cx.all::<Map>().next()) {
            self.intent = decide(hero.borrow().position(), &map.borrow(), cx);
        }
    }
}

fn decide(here: Vec2, map: &Map, cx: &Context) -> Intent {
    let monsters: Vec<Vec2> = cx
        .all::<Hitbox>()
        .filter(|hitbox| hitbox.borrow().team() == Team::Monsters)
        // A shield has no health, and is not worth a shot.
        .filter(|hitbox| cx.get::<Health>(hitbox.object()).is_ok())
        .map(|hitbox| hitbox.borrow().position())
        .collect();
    let target = nearest(here, monsters.iter().copied()).filter(|&at| map.is_in_sight(here, at));

    let bullets = cx.all::<Bullet>().filter_map(|bullet| passing_point(&bullet.borrow(), here));
    let escape: Vec2 = (monsters.iter().copied().chain(bullets))
        .map(|danger| here - danger)
        .filter(|away| away.length() < WARY_RANGE)
        .map(|away| away / away.length_squared().max(0.01))
        .sum();

    let walk = match errand(here, cx) {
        _ if escape != Vec2::ZERO => escape + (Map::MIDDLE - here) * 0.02,
        Some(goal) if target.is_none() => {
            Paths::to(Map::cell(goal), map).waypoint(here).unwrap_or(goal) - here
        }
        _ => Vec2::ZERO,
    };
    let is_cornered = monsters.iter().any(|monster| monster.distance(here) < 0.9);
    Intent { walk, shoot: target.map_or(Vec2::ZERO, |at| at - here), dash: is_cornered }
}

/// Where a near, hostile bullet will pass, so that the step away from it is to the side.
fn passing_point(bullet: &Bullet, here: Vec2) -> Option<Vec2> {
    let (to_here, course) = (here - bullet.position(), bullet.velocity);
    let is_coming =
        bullet.team == Team::Monsters && to_here.dot(course) > 0.0 && to_here.length() < WARY_RANGE;
    // The nudge picks a side when the bullet is dead on.
    is_coming.then(|| here - to_here.reject_from(course) + course.perp() * 0.01)
}

/// The nearest item worth having, or else the stairs.
fn errand(here: Vec2, cx: &Context) -> Option<Vec2> {
    let place = |id| Some(cx.get::<Transform>(id).ok()?.borrow().position());
    let items = cx.all::<Pickup>().filter(|item| item.borrow().is_wanted());
    nearest(here, items.filter_map(|item| place(item.object())))
        .or_else(|| place(cx.all::<Stairs>().next()?.object()))
}

fn nearest(here: Vec2, places: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    places.min_by(|a, b| a.distance_squared(here).total_cmp(&b.distance_squared(here)))
}
