use di_core::prelude::*;

#[derive(Behavior)]
#[behavior(order = 1, order = 2)]
struct Poison;

fn main() {
    let _ = GameObject::new("goblin").with(Poison);
}
