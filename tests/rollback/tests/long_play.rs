//! Objects share what their ids, names and attach orders have in common, and that must not show.

use di_core::prelude::*;
use fastrand::Rng;
use memento::prelude::*;

use crate::Outcome;

/// Counts the objects that were spawned before its own.
#[derive(Behavior, Memento, Default)]
struct Ticket(usize);

#[derive(Behavior, Memento, Default)]
struct Filler;

#[derive(Clone)]
struct Known {
    id: ObjectId,
    name: String,
    ticket: usize,
}

fn engine_at(next_id: u64) -> Outcome<Engine> {
    let data = format!(r#"{{"next_id": {next_id}, "objects": [{{"id": 1}}]}}"#);
    let save = format!(r#"{{"$memento": 1, "type": "Engine", "data": {data}}}"#);
    let mut engine = Engine::new()?;
    engine.restore(&Snapshot::from_json(&save)?)?;
    Ok(engine)
}

/// Few enough to repeat, of each length around the longest that needs no allocation.
fn any_name(random: &mut Rng) -> String {
    let (start, end) = ("n".repeat(random.usize(..4) * 7), "\0".repeat(random.usize(..3)));
    if random.bool() { start + &end } else { format!("{start}{}{end}", random.u8(..40)) }
}

fn spawn_group(engine: &mut Engine, known: &mut Vec<Known>, random: &mut Rng) -> Outcome {
    let usual = any_name(random);
    let name = |_| if random.u8(..5) == 0 { any_name(random) } else { usual.clone() };
    let names: Vec<String> = (0..10).map(name).collect();
    let names = &names[..random.usize(1..=10)];
    let first = known.last().map_or(0, |last| last.ticket + 1);
    let child = |(name, ticket)| GameObject::new(name).with(Filler).with(Ticket(ticket));
    let group = GameObject::new("group").children(names.iter().zip(first..).map(child));
    let group = engine.spawn(engine.root(), group)?;
    for ((id, name), ticket) in engine.children(group).zip(names).zip(first..) {
        known.push(Known { id, name: name.clone(), ticket });
    }
    Ok(())
}

fn assert_holds(engine: &Engine, known: &[Known]) {
    let found = engine.all::<Ticket>().map(|ticket| (ticket.object(), ticket.borrow().0));
    assert!(found.eq(known.iter().map(|object| (object.id, object.ticket))));
    assert!(known.iter().all(|object| engine.name(object.id) == Some(&object.name)));
}

#[test]
fn ids_names_and_order_hold_as_the_counts_grow() -> Outcome {
    for (seed, power) in [16, 17, 32, 33, 47].into_iter().enumerate() {
        let (random, mut known) = (&mut Rng::with_seed(seed as u64), Vec::new());
        let mut engine = engine_at((1 << power) - random.u64(300..900))?;
        // The count of attached values is to pass 2^16 as well.
        let fillers = (0..random.u32(63_500..65_000)).map(|_| Filler);
        let crowd = fillers.fold(GameObject::new("crowd"), GameObject::with);
        let crowd = engine.spawn(engine.root(), crowd)?;
        engine.destroy(crowd)?;

        let mut checkpoint = (engine.snapshot()?, known.clone());
        for _ in 0..500 {
            spawn_group(&mut engine, &mut known, random)?;
            let leaving = if random.u8(..100) == 0 { known.len() } else { known.len() / 30 };
            for _ in 0..leaving {
                engine.destroy(known.remove(random.usize(..known.len())).id)?;
            }
            match random.u8(..40) {
                0..4 => checkpoint = (engine.snapshot()?, known.clone()),
                4 => {
                    engine.restore(&checkpoint.0)?;
                    known.clone_from(&checkpoint.1);
                }
                _ => {}
            }
            assert_holds(&engine, &known);
        }
    }
    Ok(())
}

#[test]
fn names_that_are_used_once_leave_nothing_behind() -> Outcome {
    let mut engine = Engine::new()?;
    let mut play = |rounds: std::ops::Range<u32>| {
        for round in rounds {
            let name = |prefix: &str| GameObject::new(format!("{prefix} {round}"));
            let children = ["a", "a", "b", "one with a long name"].map(name);
            let group = engine.spawn(engine.root(), name("group").children(children)).unwrap();
            engine.destroy(group).unwrap();
        }
    };
    play(100..200);
    assert_eq!(allocation_counter::measure(|| play(200..2000)).bytes_current, 0);
    Ok(())
}
