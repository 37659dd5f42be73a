use memento::prelude::*;

#[derive(Memento)]
#[memento(migrate = OldPlayer)]
struct Player {
    hp: u32,
}

fn main() {
    let _ = Player { hp: 1 }.snapshot();
}
