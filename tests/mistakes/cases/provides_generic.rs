use di_core::prelude::*;

trait Audio {}
struct Mixer<T>(T);

#[provides]
impl<T> Audio for Mixer<T> {}

fn main() {}
