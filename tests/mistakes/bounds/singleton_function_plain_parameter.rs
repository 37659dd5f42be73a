use di_core::prelude::*;

#[singleton]
fn seed(base: u64) -> u64 {
    base
}

fn main() {}
