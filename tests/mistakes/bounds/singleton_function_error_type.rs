use di_core::prelude::*;

struct Broken;

#[singleton]
fn seed() -> Result<u64, Broken> {
    Err(Broken)
}

fn main() {}
