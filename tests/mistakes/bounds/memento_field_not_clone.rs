use memento::prelude::*;

#[derive(Memento)]
struct Player {
    item: std::fs::File,
}

fn main() {}
