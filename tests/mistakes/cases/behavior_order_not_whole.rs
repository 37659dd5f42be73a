use di_core::prelude::*;

#[derive(Behavior)]
#[behavior(order = 1.5)]
struct Poison;

fn main() {
    let _ = GameObject::new("goblin").with(Poison);
}
