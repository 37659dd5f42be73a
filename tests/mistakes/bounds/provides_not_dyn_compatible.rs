use di_core::prelude::*;

trait Audio: Sized {}
struct Mixer;

#[provides]
impl Audio for Mixer {}

fn main() {}
