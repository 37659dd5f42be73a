use di_core::prelude::*;

#[derive(Behavior, Default)]
struct Poison {
    #[inject_global(recursive)]
    health: Dep<u8>,
}

fn main() {
    let _ = GameObject::new("goblin").with(Poison::default());
}
