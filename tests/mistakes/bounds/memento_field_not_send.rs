use memento::prelude::*;

#[derive(Memento)]
struct Player {
    item: std::rc::Rc<u8>,
}

fn main() {}
