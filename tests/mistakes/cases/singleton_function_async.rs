use di_core::prelude::*;

#[singleton]
async fn seed() -> u64 {
    1
}

fn main() {}
