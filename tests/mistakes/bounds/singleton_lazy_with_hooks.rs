use di_core::prelude::*;

#[singleton(lazy)]
#[derive(Default)]
struct Atlas;

impl Lifecycle for Atlas {}

fn main() {}
