use memento::prelude::*;

#[derive(Memento)]
struct Player {
    #[memento(version = 2)]
    item: u32,
}

fn main() {}
