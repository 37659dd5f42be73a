use di_core::prelude::*;
use memento::prelude::*;

#[singleton(lazy)]
#[derive(Memento, Default)]
struct Atlas;

fn main() {}
