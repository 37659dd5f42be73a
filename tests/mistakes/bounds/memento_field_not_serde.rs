use memento::prelude::*;

#[derive(Memento)]
struct Player {
    item: std::time::Instant,
}

fn main() {}
