use di_core::prelude::*;

struct Atlas;

impl Lifecycle for Atlas {}

#[singleton(lazy)]
fn atlas() -> Atlas {
    Atlas
}

fn main() {}
