use di_core::prelude::*;

struct Score;

impl Score {
    #[singleton]
    fn new() -> Self {
        Self
    }
}

fn main() {
    Score::new();
}
