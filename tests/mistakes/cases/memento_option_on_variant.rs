use memento::prelude::*;

#[derive(Memento)]
enum Mood {
    #[memento(skip)]
    Calm,
}

fn main() {}
