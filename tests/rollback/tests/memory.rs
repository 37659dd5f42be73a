//! What a history of frames costs.

use di_core::prelude::*;
use memento::prelude::*;

use crate::Outcome;

#[derive(Behavior, Memento, Default)]
struct Position([f32; 3]);

#[derive(Behavior, Memento, Default)]
struct Velocity([f32; 3]);

#[derive(Behavior, Memento, Default)]
struct Armor([f32; 2]);

fn body() -> GameObject {
    GameObject::new("body")
        .with(Position::default())
        .with(Velocity::default())
        .with(Armor::default())
}

/// 10,000 objects, ten to a parent.
fn scene() -> Outcome<(Engine, Vec<ObjectId>)> {
    let (mut engine, mut bodies) = (Engine::new()?, Vec::new());
    for _ in 0..1000 {
        let group = engine.spawn(engine.root(), GameObject::new("group"))?;
        for _ in 0..10 {
            bodies.push(engine.spawn(group, body())?);
        }
    }
    Ok((engine, bodies))
}

/// The bytes that 600 frames keep, as a multiple of what the first one keeps.
fn cost_of_history(mut play: impl FnMut(&mut Engine, &mut [ObjectId]) -> Outcome) -> Outcome<f64> {
    let (mut engine, mut bodies) = scene()?;
    let mut timeline = Timeline::new(600);
    let one = allocation_counter::measure(|| _ = timeline.record(&engine).unwrap()).bytes_current;
    let others = allocation_counter::measure(|| {
        for frame in 1..600 {
            play(&mut engine, &mut bodies[frame % 100 * 100..][..100]).unwrap();
            timeline.record(&engine).unwrap();
        }
    });
    let all = one + others.bytes_current;
    println!("one snapshot {one} bytes, 600 frames {all} bytes");
    assert!(one >= 320_000 && timeline.frames() == (0..600));
    Ok(all as f64 / one as f64)
}

#[test]
fn six_hundred_frames_take_under_twenty_snapshots() -> Outcome {
    let cost = cost_of_history(|engine, run| {
        for &id in &*run {
            engine.get::<Position>(id)?.borrow_mut().0[0] += 1.0;
            engine.get::<Velocity>(id)?.borrow_mut().0[0] += 1.0;
            engine.get::<Armor>(id)?.borrow_mut().0[0] += 1.0;
        }
        Ok(())
    })?;
    assert!(cost < 20.0, "{cost:.1} snapshots");
    Ok(())
}

#[test]
fn frames_share_also_when_objects_spawn_and_die() -> Outcome {
    let cost = cost_of_history(|engine, run| {
        for id in run {
            let parent = engine.parent(*id).ok_or("no parent")?;
            engine.destroy(*id)?;
            *id = engine.spawn(parent, body())?;
        }
        Ok(())
    })?;
    assert!(cost < 20.0, "{cost:.1} snapshots");
    Ok(())
}
