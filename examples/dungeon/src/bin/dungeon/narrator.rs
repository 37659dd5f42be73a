//! Prints what happens.

use di_core::prelude::*;
use dungeon::events::{FloorEntered, WaveCleared};
use dungeon::{Hero, Progress};

/// Listens to the same events as the HUD.
#[derive(Behavior, Default)]
pub struct Narrator {
    #[inject_global]
    hero: Dep<Hero>,
    #[inject_global]
    progress: Dep<Progress>,
}

impl Narrator {
    fn say(&self, line: &str) {
        println!("{:>6.1} s  {line}", self.progress.borrow().seconds);
    }
}

#[provides]
impl Listener<FloorEntered> for Narrator {
    fn on(&mut self, FloorEntered(floor): &FloorEntered, _: &mut Context) {
        self.say(&format!("entered {floor}"));
    }
}

#[provides]
impl Listener<WaveCleared> for Narrator {
    fn on(&mut self, _: &WaveCleared, _: &mut Context) {
        let Progress { wave, gold, .. } = *self.progress.borrow();
        let hearts = self.hero.borrow().hearts();
        self.say(&format!("cleared wave {wave} with {hearts} hearts and {gold} gold"));
    }
}
