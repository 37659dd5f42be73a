use memento::prelude::*;

#[memento]
fn player() {}

fn main() {
    player();
}
