use memento::prelude::*;

#[derive(Memento)]
struct Player {
    #[memento(default)]
    item: u32,
}

fn main() {}
