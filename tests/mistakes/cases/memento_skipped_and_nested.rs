use memento::prelude::*;

#[derive(Memento)]
struct Player {
    #[memento(skip, nested)]
    item: u32,
}

fn main() {}
