use memento::prelude::*;

#[derive(Memento)]
struct Pool<T>(Vec<T>);

memento::register!(Pool<u8>, Pool<u16>);

fn main() {}
