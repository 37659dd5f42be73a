use di_core::prelude::*;

#[derive(Behavior)]
#[inject]
struct Poison;

fn main() {
    let _ = GameObject::new("goblin").with(Poison);
}
