//! A floor of the dungeon, as an object with everything on that floor below it.

mod plans;
mod portal;
mod stairs;
mod waves;

use di_core::prelude::*;
use memento::prelude::*;

pub use stairs::Stairs;
use stairs::StairsTaken;
use waves::Waves;

use crate::combat::barrel;
use crate::events::FloorEntered;
use crate::hero::Hero;
use crate::items::urn;
use crate::monsters::Navigator;
use crate::progress::{Floor, Progress};
use crate::space::Map;

/// A floor with its services and its scenery, but no hero.
pub fn level(floor: Floor) -> GameObject {
    let map = Map::new(floor.plan().drawing);
    GameObject::new(floor.to_string())
        .children(map.marked(b'o').map(barrel))
        .children(map.marked(b'u').map(urn))
        .with(map)
        .with(Navigator::default())
        .with(Waves::default())
        .with(Level::default())
}

/// Keeps the time, and hands the hero on to the next floor.
#[derive(Behavior, Memento, Default)]
struct Level {
    #[inject_global]
    hero: Dep<Hero>,
    #[inject_global]
    progress: Dep<Progress>,
}

impl Lifecycle for Level {
    fn update(&mut self, cx: &mut Context) {
        let mut progress = self.progress.borrow_mut();
        if progress.outcome.is_none() {
            progress.seconds += cx.dt();
        }
    }
}

#[provides]
impl Listener<StairsTaken> for Level {
    fn on(&mut self, _: &StairsTaken, cx: &mut Context) {
        let mut progress = self.progress.borrow_mut();
        let (Some(floor), Some(dungeon)) = (progress.floor.plan().next, cx.parent(cx.object()))
        else {
            return;
        };
        (progress.floor, progress.wave) = (floor, 0);

        // Moving the hero rewires its body and its gun to the new floor's `Map`.
        let next = cx.spawn(dungeon, level(floor));
        cx.set_parent(self.hero.object(), next);
        cx.destroy(cx.object());

        let mut hero = self.hero.borrow_mut();
        hero.teleport(Map::MIDDLE);
        hero.heal(2, cx);
        cx.emit(FloorEntered(floor));
    }
}
