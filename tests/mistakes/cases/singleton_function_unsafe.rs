use di_core::prelude::*;

#[singleton]
unsafe fn seed() -> u64 {
    1
}

fn main() {}
