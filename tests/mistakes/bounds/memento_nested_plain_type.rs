use memento::prelude::*;

#[derive(Memento)]
struct Player {
    #[memento(nested)]
    item: String,
}

fn main() {}
