use memento::prelude::*;

#[derive(Memento)]
struct PlayerV1;

#[derive(Memento)]
#[memento(version = 2, migrate = PlayerV1)]
struct Player;

fn main() {}
