//! `find` among many siblings, while the tree changes and is restored.

use di_core::prelude::*;
use fastrand::Rng;
use memento::prelude::*;

use crate::Outcome;

/// Few enough that some siblings share a name, and some names are free.
const NAMES: u32 = 80;

#[derive(Behavior, Default)]
struct Unmet {
    #[inject]
    _number: Dep<u8>,
}

fn name(rng: &mut Rng) -> String {
    format!("n{}", rng.u32(..NAMES))
}

fn object(rng: &mut Rng, children: usize) -> GameObject {
    let object =
        GameObject::new(name(rng)).children((0..children).map(|_| GameObject::new(name(rng))));
    if rng.u8(..8) == 0 { object.transient() } else { object }
}

fn search(engine: &Engine, from: ObjectId, names: &[&str]) -> Option<ObjectId> {
    let Some((name, rest)) = names.split_first() else { return Some(from) };
    let mut namesakes = engine.children(from).filter(|&child| engine.name(child) == Some(name));
    namesakes.find_map(|child| search(engine, child, rest))
}

/// The root, one of its children, or one of theirs.
fn pick(engine: &Engine, rng: &mut Rng, depths: std::ops::Range<u8>) -> ObjectId {
    (0..rng.u8(depths)).fold(engine.root(), |id, _| rng.choice(engine.children(id)).unwrap_or(id))
}

fn crowded(rng: &mut Rng) -> Outcome<Engine> {
    let mut engine = Engine::new()?;
    for index in 0..60 {
        engine.spawn(engine.root(), object(rng, if index % 4 == 0 { 50 } else { 2 }))?;
    }
    Ok(engine)
}

#[test]
fn find_agrees_with_a_plain_search() -> Outcome {
    let mut hits = 0;
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let mut engine = crowded(rng)?;
        // Another engine's objects have the same ids under other names.
        let mut snapshots = vec![engine.snapshot()?, crowded(rng)?.snapshot()?];
        for step in 0..120 {
            let (id, parent) = (pick(&engine, rng, 1..3), pick(&engine, rng, 0..2));
            match rng.u8(..12) {
                0..3 => drop(engine.spawn(parent, object(rng, 50 * (step % 2)))?),
                3..5 => engine.destroy(id)?,
                // A move into its own subtree is refused.
                5..7 => drop(engine.set_parent(id, parent)),
                7 => drop(engine.replace_object(id, object(rng, 1))),
                8 => assert!(engine.spawn(parent, object(rng, 1).with(Unmet::default())).is_err()),
                9 => snapshots.push(engine.snapshot()?),
                _ => engine.restore(&snapshots[rng.usize(..snapshots.len())])?,
            }
            let top = engine.name(parent).unwrap_or_default().to_owned();
            for path in
                (0..60).map(|n| if n % 2 == 0 { name(rng) } else { format!("{top}/{}", name(rng)) })
            {
                let names: Vec<&str> = path.split('/').filter(|name| !name.is_empty()).collect();
                let expected = search(&engine, engine.root(), &names);
                assert_eq!(engine.find(&path), expected, "seed {seed}, step {step}, {path}");
                hits += usize::from(expected.is_some());
            }
        }
    }
    assert!(hits > 10_000, "only {hits} paths led anywhere");
    Ok(())
}

#[test]
fn children_that_left_all_at_once_are_not_found() -> Outcome {
    fn fill_and_search(engine: &mut Engine, level: ObjectId) -> Outcome {
        for index in 0..100 {
            engine.spawn(level, GameObject::new(format!("n{index}")))?;
        }
        assert!((0..100).all(|index| engine.find(&format!("level/n{index}")).is_some()));
        Ok(())
    }
    let mut engine = Engine::new()?;
    let level = engine.spawn(engine.root(), GameObject::new("level"))?;
    let empty = engine.snapshot()?;

    fill_and_search(&mut engine, level)?;
    engine.restore(&empty)?;
    assert_eq!(engine.find("level/n7"), None);

    fill_and_search(&mut engine, level)?;
    engine.destroy(level)?;
    engine.spawn(engine.root(), GameObject::new("level"))?;
    assert_eq!(engine.find("level/n7"), None);
    Ok(())
}
