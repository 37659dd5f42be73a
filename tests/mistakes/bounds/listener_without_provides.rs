use di_core::prelude::*;

struct Died;

#[derive(Behavior)]
struct Hud;

impl Listener<Died> for Hud {
    fn on(&mut self, _: &Died, _: &mut Context) {}
}

fn main() {}
