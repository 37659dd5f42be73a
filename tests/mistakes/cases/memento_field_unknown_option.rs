use memento::prelude::*;

#[derive(Memento)]
struct Player {
    #[memento(transient)]
    item: u32,
}

fn main() {}
