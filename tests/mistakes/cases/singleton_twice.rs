use di_core::prelude::*;

#[singleton]
#[singleton]
#[derive(Default)]
struct Score;

fn main() {
    let _ = Score::instance();
}
