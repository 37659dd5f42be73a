//! A whole world to a file's contents in memory, and back.

use crate::Side;
use crate::rollback::{Flat, Play};

pub trait Format: 'static {
    type World: Flat;
    type File;
    fn save(world: &mut Self::World) -> Self::File;
    fn load(file: &Self::File, empty: &mut Self::World);
}

#[derive(Clone, Copy, PartialEq)]
pub enum Job {
    Save,
    Load,
}

pub fn side<F: Format>(name: &'static str, job: Job, objects: usize) -> Side {
    Side::new(name, move || {
        // Everything changes before each save, so that nothing can be reused from the last.
        let mut play = Play::<F::World>::new(objects, objects);
        move |meter| {
            play.step();
            let file = match job {
                Job::Save => meter.time(objects, || F::save(&mut play.world)),
                Job::Load => F::save(&mut play.world),
            };
            let mut loaded = F::World::new(0);
            match job {
                Job::Save => F::load(&file, &mut loaded),
                Job::Load => meter.time(objects, || F::load(&file, &mut loaded)),
            }
            loaded.digest()
        }
    })
}
