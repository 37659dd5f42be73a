use memento::prelude::*;

#[derive(Memento)]
struct Player {
    #[memento(was = "thing")]
    item: u32,
}

fn main() {}
