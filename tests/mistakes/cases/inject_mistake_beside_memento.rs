use di_core::prelude::*;
use memento::prelude::*;

#[derive(Behavior, Memento)]
struct Poison {
    #[inject(recursve)]
    health: Dep<u8>,
}

fn main() {}
