//! Random changes, frames, snapshots, restores, saves and loads, checked against full copies.
//!
//! Set `SEEDS` to run more than the usual number.

use std::collections::BTreeMap;

use di_core::prelude::*;
use fastrand::Rng;
use memento::prelude::*;
use memento::{Format, MemoryStorage};
use rollback_tests::cast::*;
use rollback_tests::moves::{self, pick, saved_objects};

use crate::Outcome;
use crate::observe::{FullCopy, Huds, Object, assert_wired, huds, objects_from};

/// A moment to come back to.
#[derive(Clone)]
struct Mark {
    snapshot: Snapshot<Engine>,
    copy: FullCopy,
    checksum: u64,
    /// The instances that it captured.
    instances: Vec<Dep<Health>>,
    /// The moves that came next, each with its outcome and the checksum after it.
    future: Vec<(u64, bool, u64)>,
}

struct Run {
    engine: Engine,
    random: Rng,
    /// Snapshots work by pages, so some runs need enough objects to fill several.
    is_crowded: bool,
    saves: Saves,
    marks: Vec<Mark>,
    subtrees: Vec<(Prefab, Vec<Object>)>,
    /// Handles from any time, which keep their slots from being used again.
    handles: Vec<(Dep<Health>, ObjectId)>,
    /// How often each thing happened, to show that the run reached it.
    counts: BTreeMap<&'static str, u32>,
}

fn new_engine() -> Result<Engine, di_core::Error> {
    Engine::builder().with_named("luck", Bonus(1)).build()
}

#[test]
fn every_restored_state_equals_a_full_copy_and_replays() {
    let seeds = std::env::var("SEEDS").map_or(20, |seeds| seeds.parse().unwrap());
    let mut counts = BTreeMap::new();
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut run = Run {
            engine: new_engine().unwrap(),
            random: Rng::with_seed(seed),
            is_crowded: seed % 10 == 9,
            saves: Saves::new(MemoryStorage::new()).with_backups(0),
            marks: Vec::new(),
            subtrees: Vec::new(),
            handles: Vec::new(),
            counts,
        };
        for _ in 0..200 {
            run.step().unwrap();
            assert_wired(&run.engine);
            run.check_handles();
        }
        counts = run.counts;
    }
    println!("{counts:#?}");
    assert_eq!(counts.len(), 8, "some case was never reached");
}

impl Run {
    fn step(&mut self) -> Outcome {
        let object = pick(&self.engine, &mut self.random);
        match self.random.u32(..44) {
            0..=3 => self.mark()?,
            4..=6 if !self.marks.is_empty() => self.restore()?,
            7..=8 if !self.marks.is_empty() => self.load()?,
            9 if !self.marks.is_empty() => self.restore_while_borrowed(object)?,
            10..=11 if self.engine.exists(object) => {
                let copy = objects_from(&self.engine, object);
                self.subtrees.push((self.engine.snapshot_subtree(object)?, copy));
            }
            12..=14 if !self.subtrees.is_empty() => self.restore_subtree()?,
            15 => _ = self.engine.spawn(object, hud()),
            16 => self.engine.global::<Settings>()?.borrow_mut().volume += 1,
            17 => self.handles.extend(self.engine.get(object).map(|health| (health, object))),
            18 => self.handles.truncate(self.handles.len() / 2),
            19..=21 if self.is_crowded => self.churn()?,
            22 => self.engine.global_named::<Bonus>("luck")?.borrow_mut().0 += 1,
            23 => {
                let any_hud = self.random.choice(huds(&self.engine)).unwrap_or_default().0;
                _ = self.engine.set_parent(any_hud, object);
            }
            _ => _ = moves::play(&mut self.engine, self.random.u64(..)),
        }
        Ok(())
    }

    /// Thins out one stretch of a crowd, and spawns some more.
    fn churn(&mut self) -> Outcome {
        let root = self.engine.root();
        let crowd: Vec<_> = self.engine.children(root).collect();
        for &id in crowd.iter().skip(self.random.usize(..=crowd.len())).step_by(2) {
            self.engine.destroy(id)?;
        }
        for _ in crowd.len()..self.random.usize(100..200) {
            self.engine.spawn(root, walker(root))?;
        }
        Ok(())
    }

    fn mark(&mut self) -> Outcome {
        let snapshot = self.engine.snapshot()?;
        let (copy, checksum) = (FullCopy::of(&self.engine), snapshot.checksum());
        // Held handles change which slots are free, so only some marks hold them.
        let instances = if self.random.bool() { self.healths() } else { Vec::new() };
        let mut future = Vec::new();
        for _ in 0..self.random.u32(..5) {
            let seed = self.random.u64(..);
            let accepted = moves::play(&mut self.engine, seed);
            future.push((seed, accepted, self.engine.snapshot()?.checksum()));
        }
        self.marks.push(Mark { snapshot, copy, checksum, instances, future });
        Ok(())
    }

    fn restore(&mut self) -> Outcome {
        let mark = self.any_mark();
        let live: Vec<_> = mark.instances.iter().filter(|health| health.is_alive()).collect();
        live.iter().for_each(|health| health.borrow_mut().is_marked = true);
        self.go_back("restore", &mark, |engine| engine.restore(&mark.snapshot))?;
        assert!(live.iter().all(|health| health.borrow().is_marked), "a live instance was lost");
        self.replay(&mark)
    }

    fn load(&mut self) -> Outcome {
        let mark = self.any_mark();
        let format = [Format::Json, Format::Binary, Format::Compressed][self.random.usize(..3)];
        let saves = self.saves.clone().with_format(format);
        saves.write("slot", &mark.snapshot)?;
        if self.random.u32(..4) == 0 {
            self.engine = new_engine()?;
            self.count("new engine");
        }
        self.go_back("load", &mark, |engine| saves.load("slot", engine))?;
        assert!(self.healths().iter().all(|health| !health.borrow().is_marked));
        self.replay(&mark)
    }

    fn go_back(
        &mut self,
        how: &'static str,
        mark: &Mark,
        go: impl FnOnce(&mut Engine) -> Result<(), memento::Error>,
    ) -> Outcome {
        let (unsaved, mut expected_huds) = (self.unsaved()?, huds(&self.engine));
        let score = self.engine.global::<Score>()?;
        go(&mut self.engine)?;

        assert_eq!(FullCopy::of(&self.engine), mark.copy, "after a {how}");
        // A snapshot resets the tracking of changes, which could hide a fault in it.
        if self.random.bool() {
            assert_eq!(self.engine.snapshot()?.checksum(), mark.checksum, "after a {how}");
            assert_eq!(mark.snapshot.checksum(), mark.checksum, "the snapshot changed");
        }
        assert_eq!(self.unsaved()?, unsaved);
        assert!(score.ptr_eq(&self.engine.global::<Score>()?));
        expected_huds.retain(|&(_, parent)| self.engine.exists(parent));
        assert_eq!(huds(&self.engine), expected_huds, "after a {how}");
        assert_wired(&self.engine);
        self.count(how);
        if !expected_huds.is_empty() {
            self.count("transient kept");
        }
        Ok(())
    }

    fn replay(&mut self, mark: &Mark) -> Outcome {
        for &(seed, accepted, checksum) in &mark.future[..self.random.usize(..=mark.future.len())] {
            assert_eq!(moves::play(&mut self.engine, seed), accepted);
            assert_eq!(self.engine.snapshot()?.checksum(), checksum, "the replay differs");
            self.count("replayed move");
        }
        Ok(())
    }

    fn restore_while_borrowed(&mut self, object: ObjectId) -> Outcome {
        let Ok(health) = self.engine.get::<Health>(object) else { return Ok(()) };
        let (mark, before) = (self.any_mark(), self.everything()?);
        let borrow = health.borrow_mut();
        let outcome = self.engine.restore(&mark.snapshot);
        drop(borrow);
        assert!(outcome.is_err(), "a value was restored under a borrow");
        assert_eq!(self.everything()?, before);
        self.count("restore refused");
        Ok(())
    }

    fn restore_subtree(&mut self) -> Outcome {
        let recent = self.subtrees.len().saturating_sub(3)..self.subtrees.len();
        let (subtree, mut expected) = self.subtrees[self.random.usize(recent)].clone();
        let top = expected[0].id;
        // A top that has moved stays where it is now.
        expected[0].parent = self.engine.parent(top).or(expected[0].parent);
        let before = self.everything()?;
        let outside = |engine: &Engine| {
            let inside = saved_objects(engine, top);
            let mut objects = objects_from(engine, engine.root());
            objects.retain(|object| !inside.contains(&object.id));
            objects
        };
        let (rest, unsaved) = (outside(&self.engine), self.unsaved()?);
        if self.engine.restore_subtree(&subtree).is_err() {
            assert_eq!(self.everything()?, before);
            self.count("subtree refused");
            return Ok(());
        }
        let own = |objects: &[Object]| -> Vec<_> {
            objects
                .iter()
                .map(|object| (object.id, object.parent, object.contents.clone()))
                .collect()
        };
        assert_eq!(own(&objects_from(&self.engine, top)), own(&expected));
        assert_eq!(outside(&self.engine), rest);
        assert_eq!(
            (FullCopy::of(&self.engine).globals, self.unsaved()?),
            (before.0.globals, unsaved)
        );
        self.count("subtree restored");
        Ok(())
    }

    /// A handle is gone for good, or is still that very value on its object.
    fn check_handles(&mut self) {
        let healths = self.healths();
        for (handle, object) in &mut self.handles {
            if handle.is_alive() {
                assert_eq!(handle.object(), *object, "a handle changed identity");
                assert!(healths.iter().any(|health| health.ptr_eq(handle)));
            } else {
                *object = ObjectId::default();
            }
        }
    }

    fn healths(&self) -> Vec<Dep<Health>> {
        let objects = saved_objects(&self.engine, self.engine.root());
        objects.into_iter().flat_map(|id| self.engine.get_all(id)).collect()
    }

    fn unsaved(&self) -> Outcome<(u32, u32)> {
        let volume = self.engine.global::<Settings>()?.borrow().volume;
        Ok((volume, self.engine.global::<Audio>()?.borrow().sounds))
    }

    fn everything(&self) -> Outcome<(FullCopy, u64, Huds)> {
        Ok((FullCopy::of(&self.engine), self.engine.snapshot()?.checksum(), huds(&self.engine)))
    }

    fn any_mark(&mut self) -> Mark {
        self.marks[self.random.usize(..self.marks.len())].clone()
    }

    fn count(&mut self, event: &'static str) {
        *self.counts.entry(event).or_default() += 1;
    }
}
