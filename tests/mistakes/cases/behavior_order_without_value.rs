use di_core::prelude::*;

#[derive(Behavior)]
#[behavior(order)]
struct Poison;

fn main() {
    let _ = GameObject::new("goblin").with(Poison);
}
