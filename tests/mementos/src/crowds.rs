//! Worlds of many pages, whose slots are reused again and again.

use di_core::prelude::*;
use fastrand::Rng;
use memento::prelude::*;

use crate::scene::{Crier, Health, Journal, crier};

/// The live objects in attach order. Each cries its number, and no two have one number.
#[derive(Clone, Default)]
struct Roll(Vec<(u32, ObjectId, bool)>);

impl Roll {
    fn cries(&self) -> Vec<String> {
        self.0.iter().map(|(number, ..)| number.to_string()).collect()
    }

    /// A restore leaves the transient ones alone.
    fn restore(&mut self, saved: &Self) {
        self.0.retain(|&(.., is_transient)| is_transient);
        self.0.extend(saved.0.iter().filter(|&&(.., is_transient)| !is_transient));
        self.0.sort();
    }
}

fn heard_in_a_frame(engine: &mut Engine) -> Vec<String> {
    engine.update(1.0).unwrap();
    std::mem::take(&mut engine.global::<Journal>().unwrap().borrow_mut().lines)
}

#[test]
fn attach_order_survives_churn_kept_handles_and_restores() {
    for seed in 0..40 {
        let (mut rng, mut engine) = (Rng::with_seed(seed), Engine::new().unwrap());
        let (mut roll, mut kept, mut saves) = (Roll::default(), Vec::new(), Vec::new());
        let (mut numbers, transient_odds) = (0.., [0, 2, 50][seed as usize % 3]);
        for _ in 0..120 {
            match rng.u8(..10) {
                0..3 => {
                    for number in numbers.by_ref().take(rng.usize(1..90)) {
                        let (object, is_transient) =
                            (crier(&u32::to_string(&number)), rng.u8(..100) < transient_odds);
                        let object = if is_transient { object.transient() } else { object };
                        roll.0.push((
                            number,
                            engine.spawn(engine.root(), object).unwrap(),
                            is_transient,
                        ));
                    }
                }
                3..6 => {
                    for _ in 0..rng.usize(..=roll.0.len()) {
                        let (_, id, _) = roll.0.remove(rng.usize(..roll.0.len()));
                        kept.extend(engine.get::<Crier>(id).ok().filter(|_| rng.u8(..20) == 0));
                        engine.destroy(id).unwrap();
                    }
                    kept.retain(|_| rng.bool());
                }
                6 => saves.push((engine.snapshot().unwrap(), roll.clone())),
                7 => {
                    if let Some((snapshot, saved)) = rng.choice(&saves) {
                        engine.restore(snapshot).unwrap();
                        roll.restore(saved);
                    }
                }
                8 => assert_eq!(heard_in_a_frame(&mut engine), roll.cries(), "seed {seed}"),
                _ => {
                    let owners = engine.all::<Health>().map(|health| health.object());
                    assert!(owners.eq(roll.0.iter().map(|&(_, id, _)| id)), "seed {seed}");
                }
            }
        }
    }
}

#[test]
fn ids_past_32_bits_share_a_page_with_small_ones() {
    let mut engine = Engine::new().unwrap();
    let old = engine.spawn(engine.root(), GameObject::new("old")).unwrap();
    let json = engine.snapshot().unwrap().to_json().unwrap();
    let aged = json.replace("\"next_id\": 3", "\"next_id\": 8589934590");
    engine.restore(&Snapshot::from_json(&aged).unwrap()).unwrap();

    // Enough rounds for a small id to take the slot that a large one had.
    for _ in 0..50 {
        let new =
            engine.spawn(engine.root(), GameObject::new("new").with(Health::default())).unwrap();
        engine.attach(old, Health::default()).unwrap();
        engine.attach(old, Health::default()).unwrap();
        assert!(new.to_string().len() > 10, "{new}");
        assert!(engine.all::<Health>().map(|health| health.object()).eq([new, old, old]));
        engine.destroy(new).unwrap();
        engine.detach::<Health>(old).unwrap();
        engine.detach::<Health>(old).unwrap();
    }
}

#[test]
fn a_diff_of_fields_is_the_same_in_any_tree_as_with_a_loaded_copy() {
    for seed in 0..24 {
        let (mut rng, mut engine) = (Rng::with_seed(seed), Engine::new().unwrap());
        // The nearer the parents, the deeper the tree.
        let (mut ids, reach) = (vec![engine.root()], [3, 300][seed as usize % 2]);
        for number in 0..300 {
            let parent = ids[rng.usize(ids.len().saturating_sub(reach)..ids.len())];
            let object = GameObject::new(number.to_string()).with(Health::default());
            ids.push(engine.spawn(parent, object).unwrap());
        }
        for _ in 0..seed % 3 * 20 {
            let moved = rng.usize(1..ids.len());
            engine.set_parent(ids[moved], ids[rng.usize(..moved)]).unwrap();
        }
        let before = engine.snapshot().unwrap();
        for _ in 0..rng.usize(1..30) {
            engine.get::<Health>(ids[rng.usize(1..ids.len())]).unwrap().borrow_mut().hp += 1.0;
        }
        let after = engine.snapshot().unwrap();
        let loaded = Snapshot::from_bytes(&after.to_bytes().unwrap()).unwrap();
        assert!(!before.diff(&after).is_empty());
        assert_eq!(before.diff(&after), before.diff(&loaded), "seed {seed}");
    }
}

#[test]
fn siblings_spawned_together_are_saved_as_if_spawned_one_by_one() {
    // Also where ids pass 2^32, for which storage makes room only when it must.
    for next_id in [2, (1_u64 << 32) - 100] {
        let start = || {
            let mut engine = Engine::new().unwrap();
            let json = engine.snapshot().unwrap().to_json().unwrap();
            assert!(json.contains(r#""next_id": 2"#), "{json}");
            let json = json.replace(r#""next_id": 2"#, &format!(r#""next_id": {next_id}"#));
            engine.restore(&Snapshot::from_json(&json).unwrap()).unwrap();
            engine
        };
        let (mut together, mut singly) = (start(), start());
        let criers = || (0..200).map(|number: u32| crier(&number.to_string()));
        together.spawn(together.root(), GameObject::new("crowd").children(criers())).unwrap();
        let crowd = singly.spawn(singly.root(), GameObject::new("crowd")).unwrap();
        let ids: Vec<_> = criers().map(|crier| singly.spawn(crowd, crier).unwrap()).collect();

        assert!(together.all::<Health>().map(|health| health.object()).eq(ids));
        let saves = [together, singly].map(|engine| engine.snapshot().unwrap().to_json().unwrap());
        assert_eq!(saves[0], saves[1]);
    }
}
