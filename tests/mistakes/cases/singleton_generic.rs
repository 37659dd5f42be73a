use di_core::prelude::*;

#[singleton]
struct Pool<T>(Vec<T>);

fn main() {}
