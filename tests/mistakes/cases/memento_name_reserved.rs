use memento::prelude::*;

#[derive(Memento)]
#[memento(name = "$hero")]
struct Player {
    hp: u32,
}

fn main() {
    let _ = Player { hp: 1 }.snapshot();
}
