use di_core::prelude::*;

#[singleton]
fn seed() {
    println!("seeded");
}

fn main() {}
