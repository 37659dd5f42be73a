//! Knows `di-core` by a name that it inherits from the workspace, and uses an old edition.
#![forbid(unsafe_code)]

use renamed_core::prelude::*;

pub trait Sound {
    fn name(&self) -> &'static str;
}

#[singleton]
#[derive(Default)]
pub struct Mixer {
    #[inject_global]
    pub sounds: Vec<Dep<dyn Sound>>,
}

#[derive(Behavior, Default)]
pub struct Speaker {
    #[inject_global]
    pub mixer: Dep<Mixer>,
}

#[derive(Behavior, Default)]
pub struct Bus<Sample> {
    pub samples: Vec<Sample>,
    #[inject_global]
    pub mixer: Dep<Mixer>,
}

impl<Sample: 'static> Lifecycle for Bus<Sample> {}
