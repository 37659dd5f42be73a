use di_core::prelude::*;

struct Mixer;

#[provides]
impl Mixer {}

fn main() {}
