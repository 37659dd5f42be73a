//! The way to the hero, shared by a level's monsters.

use di_core::prelude::*;
use glam::{IVec2, Vec2};
use memento::prelude::*;

use crate::hero::Hero;
use crate::space::{Map, Paths};

/// A service scoped to a level: one search serves all of its monsters.
#[derive(Behavior, Memento, Default)]
// Before the monsters that ask it.
#[behavior(order = -10)]
pub struct Navigator {
    // A cache, which follows from the map and the hero's cell, so it need not be saved.
    #[memento(skip)]
    goal: Option<IVec2>,
    #[memento(skip)]
    paths: Paths,
    #[inject]
    map: Dep<Map>,
    #[inject_global]
    hero: Dep<Hero>,
}

impl Navigator {
    /// Which way to walk to reach the hero.
    pub fn direction(&self, from: Vec2) -> Vec2 {
        let next = self.paths.waypoint(from).unwrap_or_else(|| self.hero.borrow().position());
        (next - from).normalize_or_zero()
    }

    /// The straight line to the hero, unless a wall is in the way.
    pub fn line_of_sight(&self, from: Vec2) -> Option<Vec2> {
        let hero = self.hero.borrow().position();
        self.map.borrow().is_in_sight(from, hero).then_some(hero - from)
    }
}

impl Lifecycle for Navigator {
    fn update(&mut self, _: &mut Context) {
        let goal = Map::cell(self.hero.borrow().position());
        if self.goal.replace(goal) != Some(goal) {
            self.paths = Paths::to(goal, &self.map.borrow());
        }
    }

    fn restored(&mut self, _: &mut Context) {
        self.goal = None;
    }
}
