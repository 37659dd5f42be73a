use di_core::prelude::*;
use memento::prelude::*;

#[derive(Behavior, Memento)]
struct Poison {
    #[inject]
    #[memento(nested)]
    health: Dep<u8>,
}

fn main() {}
