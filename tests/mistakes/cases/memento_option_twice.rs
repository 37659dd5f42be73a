use memento::prelude::*;

#[derive(Memento)]
#[memento(version = 2, version = 3)]
struct Player {
    hp: u32,
}

fn main() {
    let _ = Player { hp: 1 }.snapshot();
}
