use di_core::prelude::*;

#[singleton]
struct Score;

fn main() {}
