use di_core::prelude::*;

#[derive(Behavior)]
#[behavior(priority = 1)]
struct Poison;

fn main() {
    let _ = GameObject::new("goblin").with(Poison);
}
