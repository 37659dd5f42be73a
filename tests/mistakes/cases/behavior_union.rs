use di_core::prelude::*;

#[derive(Behavior)]
union Bits {
    whole: u32,
}

fn main() {}
