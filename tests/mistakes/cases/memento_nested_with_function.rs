use memento::prelude::*;

#[derive(Memento)]
struct Weapon;

#[derive(Memento)]
struct Player {
    #[memento(nested)]
    #[serde(with = "compact")]
    weapon: Weapon,
}

fn main() {}
