use di_core::prelude::*;

struct Poison;

fn main() {
    let _ = GameObject::new("goblin").with(Poison);
}
