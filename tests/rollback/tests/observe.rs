//! A full copy of an engine, and a check of its wiring. Neither goes near a snapshot.

use std::collections::BTreeMap;
use std::iter::successors;

use di_core::prelude::*;
use rollback_tests::cast::*;
use rollback_tests::moves::{first, saved_objects};

/// All that a snapshot should hold.
#[derive(Clone, Debug, PartialEq)]
pub struct FullCopy {
    pub objects: Vec<Object>,
    pub globals: String,
    /// Where each active walker and health is, in the order of updates.
    pub order: [Vec<ObjectId>; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub id: ObjectId,
    pub parent: Option<ObjectId>,
    /// What it inherits from its ancestors.
    pub is_active_and_paused: (bool, bool),
    pub contents: String,
}

impl FullCopy {
    pub fn of(engine: &Engine) -> Self {
        let dice = engine.global::<Dice>().unwrap();
        let dice = dice.borrow();
        let globals = (
            engine.global::<Score>().unwrap().borrow().points,
            (dice.state, BTreeMap::from_iter(&dice.rolls_by_face)),
            engine.global::<Weather>().ok().map(|weather| weather.borrow().wind),
            loose_boss(engine).map(|boss| boss.borrow().rage),
            engine.global_named::<Bonus>("luck").ok().map(|bonus| bonus.borrow().0),
        );
        let order = [
            engine.all::<Walker>().map(|walker| walker.object()).collect(),
            engine.all::<Health>().map(|health| health.object()).collect(),
        ];
        Self {
            objects: objects_from(engine, engine.root()),
            globals: format!("{globals:?}"),
            order,
        }
    }
}

pub fn objects_from(engine: &Engine, top: ObjectId) -> Vec<Object> {
    let object = |id| {
        let contents = (
            engine.name(id),
            each(engine, id, |health: &Health| health.hp),
            each(engine, id, |walker: &Walker| (walker.trail.clone(), walker.friend)),
            each(engine, id, |team: &Team| team.color),
            each(engine, id, |boss: &Boss| boss.rage),
            each(engine, id, |_: &Banner| ()),
            luck_on(engine, id).map(|bonus| bonus.borrow().0),
        );
        Object {
            id,
            parent: engine.parent(id),
            is_active_and_paused: (engine.is_active(id), engine.is_paused(id)),
            contents: format!("{contents:?}"),
        }
    };
    saved_objects(engine, top).into_iter().map(object).collect()
}

fn each<T: 'static, R>(engine: &Engine, id: ObjectId, read: impl Fn(&T) -> R) -> Vec<R> {
    engine.get_all::<T>(id).map(|value| read(&value.borrow())).collect()
}

/// The boss, if it was registered and not attached.
fn loose_boss(engine: &Engine) -> Option<Dep<Boss>> {
    engine.global::<Boss>().ok().filter(|boss| boss.object() == ObjectId::default())
}

fn luck_on(engine: &Engine, id: ObjectId) -> Option<Dep<Bonus>> {
    engine.get_named::<Bonus>(id, "luck").ok()
}

/// Every transient object, with its parent.
pub type Huds = Vec<(ObjectId, ObjectId)>;

pub fn huds(engine: &Engine) -> Huds {
    let parents = saved_objects(engine, engine.root()).into_iter();
    let children = parents.flat_map(|parent| engine.children(parent).map(move |id| (id, parent)));
    let mut huds: Vec<_> = children.filter(|&(id, _)| first::<Hud>(engine, id).is_some()).collect();
    huds.sort();
    huds
}

/// Every marked field holds what a search from scratch finds now.
pub fn assert_wired(engine: &Engine) {
    let upwards = |id| successors(Some(id), |&id| engine.parent(id));
    let team_of = |id| upwards(id).find_map(|id| first::<Team>(engine, id));
    let (boss, weather) = (engine.global::<Boss>().ok(), engine.global::<Weather>().ok());
    let (boss, weather) = (|| boss.clone(), || weather.clone());

    let objects = saved_objects(engine, engine.root());
    let attached_boss = objects.iter().find_map(|&id| first::<Boss>(engine, id));
    assert_holds("the global Boss", &boss(), attached_boss.into_iter().chain(loose_boss(engine)));
    for id in objects {
        each(engine, id, |walker: &Walker| {
            let health = upwards(id).flat_map(|id| engine.get_all(id));
            assert_holds("Walker.health", &walker.health, health);
            assert_holds("Walker.team", &walker.team, team_of(id));
            assert_holds(
                "Walker.luck",
                &walker.luck,
                upwards(id).flat_map(|id| luck_on(engine, id)).chain(engine.global_named("luck")),
            );
            assert_holds("Walker.boss", &walker.boss, boss());
            assert_holds("Walker.weather", &walker.weather, weather());
            assert_holds("Walker.dice", [&walker.dice], engine.global());
            assert_holds("Walker.score", [&walker.score], engine.global());
            assert_holds("Walker.audio", [&walker.audio], engine.global());
        });
        each(engine, id, |banner: &Banner| {
            assert_holds("Banner.team", [&banner.team], team_of(id))
        });
    }
    for (id, _) in huds(engine) {
        each(engine, id, |hud: &Hud| {
            assert_holds("Hud.team", &hud.team, team_of(id));
            assert_holds("Hud.boss", &hud.boss, boss());
        });
    }
    let audio = engine.global::<Audio>().unwrap();
    assert_holds("Audio.boss", &audio.borrow().boss, boss());
    assert_holds("Audio.weather", &audio.borrow().weather, weather());
}

fn assert_holds<'a, T: 'static>(
    field: &str,
    held: impl IntoIterator<Item = &'a Dep<T>>,
    found: impl IntoIterator<Item = Dep<T>>,
) {
    let (held, found) = (Vec::from_iter(held), Vec::from_iter(found));
    assert_eq!(held.len(), found.len(), "{field} holds the wrong number of values");
    let is_right =
        held.iter().zip(&found).all(|(held, found)| held.is_alive() && held.ptr_eq(found));
    assert!(is_right, "{field} is stale");
}
