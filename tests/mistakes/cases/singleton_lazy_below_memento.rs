use di_core::prelude::*;
use memento::prelude::*;

#[derive(Memento, Default)]
#[singleton(lazy)]
struct Atlas;

fn main() {}
