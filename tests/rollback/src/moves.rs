//! Random changes. A seed and the saved state decide each one, so it can be replayed.

use di_core::prelude::*;
use fastrand::Rng;
use memento::prelude::*;

use crate::cast::*;

/// Like `get`, without the cost of explaining a miss.
pub fn first<T: 'static>(engine: &Engine, id: ObjectId) -> Option<Dep<T>> {
    engine.get_all(id).next()
}

/// `top` and the saved objects below it, depth first.
pub fn saved_objects(engine: &Engine, top: ObjectId) -> Vec<ObjectId> {
    let saved_children =
        engine.children(top).filter(|&child| first::<Hud>(engine, child).is_none());
    [top].into_iter().chain(saved_children.flat_map(|c| saved_objects(engine, c))).collect()
}

/// Any saved object but the root, if there is one.
pub fn pick(engine: &Engine, random: &mut Rng) -> ObjectId {
    let objects = saved_objects(engine, engine.root());
    // An index drawn as `usize` would depend on the platform.
    let index = random.u32(1..objects.len().max(2) as u32);
    objects.get(index as usize).copied().unwrap_or_default()
}

/// Makes one move. Returns whether the engine accepted it.
pub fn play(engine: &mut Engine, seed: u64) -> bool {
    let random = &mut Rng::with_seed(seed);
    let (object, number) = (pick(engine, random), random.u32(..100));
    let other = if random.u32(..3) == 0 { engine.root() } else { pick(engine, random) };
    let outcome = match random.u32(..33) {
        0..=2 => engine.spawn(other, walker(object)).map(drop),
        3..=4 => engine.spawn(other, camp(number, object)).map(drop),
        5 => engine.destroy(object),
        6..=8 => engine.set_parent(object, other),
        9 => engine.set_active(object, random.bool()),
        10 => engine.set_paused(object, random.bool()),
        11 => engine.attach(object, Health::new(number as f32 / 7.0)),
        12 => engine.attach(object, Walker::default()),
        13 => engine.attach(object, Boss { rage: number }),
        14 if engine.get::<Team>(other).is_err() => engine.register(other, Team { color: number }),
        15 => engine.detach::<Health>(object),
        16 => engine.detach::<Team>(object),
        17 => engine.global::<Boss>().and_then(|boss| engine.detach::<Boss>(boss.object())),
        18 => engine.replace::<Health>(object, Health::new(1.0)),
        19 => engine.replace_object(object, walker(other)).map(drop),
        20 => engine.register_global(Weather { wind: number as f32 / 3.0 }),
        21 => engine.remove_global::<Weather>(),
        22 => engine.replace_global(Weather { wind: 0.1 }),
        23 => engine.get::<Health>(object).map(|health| health.borrow_mut().hp += 1.5),
        24 => match engine.snapshot_subtree(object) {
            Ok(prefab) if saved_objects(engine, object).len() < 6 => {
                engine.spawn(other, &prefab).map(drop)
            }
            _ => return false,
        },
        25 => engine.register_global(Boss { rage: number }),
        26 => engine.remove_global::<Boss>(),
        27 => engine.replace_global(Score { points: number }),
        _ => return engine.update(0.1).map_err(|error| panic!("{error}")).is_ok(),
    };
    outcome.is_ok()
}

fn camp(color: u32, friend: ObjectId) -> GameObject {
    GameObject::new(format!("camp {color}"))
        .with_value(Team { color })
        .with_named("luck", Bonus(color % 5))
        .child(GameObject::new("banner").with(Banner::default()))
        .child(walker(friend))
}
