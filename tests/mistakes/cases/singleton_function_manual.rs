use di_core::prelude::*;

#[singleton(manual)]
fn seed() -> u64 {
    1
}

fn main() {}
