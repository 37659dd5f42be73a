use di_core::prelude::*;

trait Audio {}
struct Mixer;

#[provides(Audio)]
impl Audio for Mixer {}

fn main() {}
