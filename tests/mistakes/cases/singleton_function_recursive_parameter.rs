use di_core::prelude::*;

#[singleton]
fn seed(#[inject(recursive)] base: Dep<u8>) -> u64 {
    u64::from(*base.borrow())
}

fn main() {}
