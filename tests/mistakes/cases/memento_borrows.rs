use memento::prelude::*;

#[derive(Memento)]
struct Sign<'a> {
    text: &'a str,
}

fn main() {}
