//! Spawning, destroying and updating objects, ten to a parent.

use std::ops::Range;

use crate::model::{Body, passes, scale};
use crate::{Meter, Side};

/// The objects under each parent.
pub const GROUP: usize = 10;

/// A world that can play frames.
pub trait Frames: 'static {
    fn frame(&mut self);
    fn digest(&mut self) -> u64;
}

/// A world of parents with a scale, whose children move.
pub trait Scene: Frames + Default {
    type Id: Copy;
    /// Spawns a parent, with a child of [`Body::new`] for each of `seeds`.
    fn spawn_group(&mut self, scale: f32, seeds: Range<usize>) -> Self::Id;
    fn destroy_group(&mut self, parent: Self::Id);
    fn children(&self, parent: Self::Id) -> Vec<Self::Id>;
    fn replace_child(&mut self, parent: Self::Id, old: Self::Id, new: Body) -> Self::Id;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Job {
    /// Into a new world.
    Spawn,
    /// Into a world that was filled and emptied before.
    Respawn,
    Destroy,
    /// A frame, after this many that each replace a random 5% of the objects.
    Frame {
        churn: usize,
    },
    /// The heap that the objects take, after as many such frames.
    Memory {
        churn: usize,
    },
}

pub fn side<S: Scene>(name: &'static str, job: Job, objects: usize) -> Side {
    match job {
        Job::Frame { churn } => frames(name, objects, move || {
            let mut scene = S::default();
            fill_and_churn(&mut scene, objects, churn);
            scene
        }),
        Job::Memory { churn } => Side::new(name, move || {
            move |meter| {
                let mut scene = S::default();
                meter.weigh(objects, || fill_and_churn(&mut scene, objects, churn));
                scene.digest()
            }
        }),
        Job::Spawn | Job::Respawn | Job::Destroy => Side::new(name, move || {
            let mut scene = S::default();
            move |meter| {
                let digest = fill_and_empty(&mut scene, objects, job, meter);
                if job == Job::Spawn {
                    scene = S::default();
                }
                digest
            }
        }),
    }
}

/// Times frames in bursts, so that most samples find the world in the caches, as a game's do.
pub fn frames<W: Frames>(
    name: &'static str,
    objects: usize,
    build: impl FnOnce() -> W + 'static,
) -> Side {
    Side::new(name, move || {
        let mut world = build();
        let passes = passes(objects);
        move |meter| {
            for _ in 0..10 {
                meter.time(objects * passes, || (0..passes).for_each(|_| world.frame()));
            }
            world.digest()
        }
    })
}

fn fill<S: Scene>(scene: &mut S, objects: usize) -> Vec<S::Id> {
    let spawn = |group| scene.spawn_group(scale(group), group * GROUP..(group + 1) * GROUP);
    (0..objects / GROUP).map(spawn).collect()
}

fn fill_and_empty<S: Scene>(scene: &mut S, objects: usize, job: Job, meter: &mut Meter) -> u64 {
    let unread = &mut Meter::default();
    let (spawning, destroying) =
        if job == Job::Destroy { (unread, meter) } else { (meter, unread) };
    let parents = spawning.time(objects, || fill(scene, objects));
    // The frame shows that the wiring was done.
    scene.frame();
    let digest = scene.digest();
    destroying.time(objects, || parents.iter().for_each(|&parent| scene.destroy_group(parent)));
    assert_eq!(scene.digest(), 0, "objects outlived their parents");
    digest
}

fn fill_and_churn<S: Scene>(scene: &mut S, objects: usize, frames: usize) {
    let parents = fill(scene, objects);
    let mut children: Vec<S::Id> = parents.iter().flat_map(|&id| scene.children(id)).collect();
    let mut random = fastrand::Rng::with_seed(7);
    scene.frame();
    for _ in 0..frames {
        for _ in 0..objects / 20 {
            let at = random.usize(..objects);
            children[at] = scene.replace_child(parents[at / GROUP], children[at], Body::new(at));
        }
        scene.frame();
    }
}
