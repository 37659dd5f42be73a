use di_core::prelude::*;

#[singleton]
fn seed() -> impl Copy {
    1
}

fn main() {}
