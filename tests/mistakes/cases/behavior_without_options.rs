use di_core::prelude::*;

#[derive(Behavior)]
#[behavior]
struct Poison;

fn main() {
    let _ = GameObject::new("goblin").with(Poison);
}
