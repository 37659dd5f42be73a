//! Other ways to write a world, and the floor that serde sets on a plain `Vec`.

#[cfg(feature = "bevy-ron")]
mod with_bevy;
mod with_typetag;

use harness::Side;
use harness::rollback::OBJECTS;
use harness::saves::{Format, Job, side};

use crate::rollback::Plain;

pub fn text(job: Job) -> Vec<Side> {
    vec![
        #[cfg(feature = "bevy-ron")]
        side::<with_bevy::Ron>("Bevy", job, OBJECTS),
        side::<PlainJson>("plain Vec", job, OBJECTS),
    ]
}

pub fn binary(job: Job) -> Vec<Side> {
    vec![
        side::<with_typetag::Tagged>("typetag", job, OBJECTS),
        side::<PlainBinary>("plain Vec", job, OBJECTS),
    ]
}

struct PlainJson;

impl Format for PlainJson {
    type World = Plain;
    type File = String;

    fn save(world: &mut Plain) -> String {
        serde_json::to_string(&world.0).unwrap()
    }

    fn load(file: &String, empty: &mut Plain) {
        empty.0 = serde_json::from_str(file).unwrap();
    }
}

struct PlainBinary;

impl Format for PlainBinary {
    type World = Plain;
    type File = Vec<u8>;

    fn save(world: &mut Plain) -> Vec<u8> {
        rmp_serde::to_vec_named(&world.0).unwrap()
    }

    fn load(file: &Vec<u8>, empty: &mut Plain) {
        empty.0 = rmp_serde::from_slice(file).unwrap();
    }
}
