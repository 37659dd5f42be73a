//! Scenes in two entity component systems, and as the list of shared cells that people write first.

mod with_bevy;
mod with_cells;
mod with_hecs;

use harness::Side;
use harness::scene::{Job, frames, side};

pub fn sides(job: Job, objects: usize) -> Vec<Side> {
    let mut sides = vec![
        side::<with_bevy::Tree<false>>("Bevy", job, objects),
        side::<with_hecs::Tree>("hecs", job, objects),
    ];
    if matches!(job, Job::Frame { .. }) {
        sides.insert(1, side::<with_bevy::Tree<true>>("Bevy for_each", job, objects));
    }
    if job == (Job::Frame { churn: 0 }) {
        sides.push(frames("Rc<RefCell> list", objects, move || with_cells::List::new(objects)));
    }
    sides
}

/// The frame without the parent.
pub fn flat_frames(objects: usize) -> Vec<Side> {
    vec![
        frames("Bevy", objects, move || with_bevy::flat::<false>(objects)),
        frames("Bevy for_each", objects, move || with_bevy::flat::<true>(objects)),
        frames("hecs", objects, move || with_hecs::Flat::new(objects)),
    ]
}
