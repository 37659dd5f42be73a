use di_core::prelude::*;

#[derive(Behavior)]
enum Mood {
    Calm,
    Hunting(#[inject] Dep<u8>),
}

fn main() {}
