use di_core::prelude::*;

#[singleton(lazy, manual)]
#[derive(Default)]
struct Score;

fn main() {
    let _ = Score::instance();
}
