use di_core::prelude::*;

#[derive(Behavior, Default)]
struct Poison {
    #[inject(nested)]
    health: String,
}

fn main() {
    let _ = GameObject::new("goblin").with(Poison::default());
}
