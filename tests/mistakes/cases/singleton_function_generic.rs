use di_core::prelude::*;

#[singleton]
fn seed<T: Default>() -> T {
    T::default()
}

fn main() {}
