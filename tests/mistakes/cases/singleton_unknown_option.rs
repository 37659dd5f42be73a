use di_core::prelude::*;

#[singleton(eager)]
#[derive(Default)]
struct Score;

fn main() {
    let _ = Score::instance();
}
