use memento::prelude::*;

#[derive(Memento)]
struct Player {
    #[memento(skip)]
    item: std::time::Instant,
}

fn main() {}
