use di_core::prelude::*;

#[singleton]
fn seed(base: impl Into<u64>) -> u64 {
    base.into()
}

fn main() {}
