use memento::prelude::*;

#[derive(Memento)]
struct Player {
    #[memento]
    item: u32,
}

fn main() {}
