use di_core::prelude::*;

#[singleton]
trait Audio {}

fn main() {}
