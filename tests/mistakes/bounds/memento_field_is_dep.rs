use memento::prelude::*;

#[derive(Memento)]
struct Player {
    item: di_core::Dep<u8>,
}

fn main() {}
