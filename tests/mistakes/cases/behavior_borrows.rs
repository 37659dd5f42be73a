use di_core::prelude::*;

#[derive(Behavior)]
struct Sign<'a> {
    text: &'a str,
}

fn main() {}
