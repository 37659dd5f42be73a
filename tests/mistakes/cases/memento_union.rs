use memento::prelude::*;

#[derive(Memento)]
union Bits {
    whole: u32,
}

fn main() {}
