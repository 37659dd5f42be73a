use di_core::prelude::*;

#[provides]
struct Mixer;

fn main() {}
