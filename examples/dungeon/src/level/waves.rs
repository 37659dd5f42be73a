//! Sends in a floor's monsters.

use di_core::prelude::*;
use glam::Vec2;
use memento::prelude::*;
use serde::{Deserialize, Serialize};

use super::plans::Wave;
use super::portal::Portal;
use super::stairs::Stairs;
use crate::dice::Dice;
use crate::events::{Notice, WaveBegan, WaveCleared};
use crate::monsters::{Chase, Monster};
use crate::progress::{Outcome, Progress};
use crate::space::Map;

const REST_TIME: f32 = 3.5;
const ARRIVAL_INTERVAL: f32 = 0.65;

#[derive(Serialize, Deserialize, Clone, Copy, Default)]
enum Phase {
    #[default]
    Resting,
    Fighting,
    Done,
}

/// Runs the waves one after the other, and then opens the stairs or ends the run.
#[derive(Behavior, Memento, Default)]
pub struct Waves {
    phase: Phase,
    /// The time since the phase began, or since a monster last arrived.
    timer: f32,
    /// The monsters of this wave that are still to come, last first.
    waiting: Vec<Monster>,
    #[inject]
    map: Dep<Map>,
    #[inject_global]
    progress: Dep<Progress>,
    #[inject_global]
    dice: Dep<Dice>,
}

impl Waves {
    fn begin(&mut self, wave: &Wave) {
        let mut dice = self.dice.borrow_mut();
        for &(monster, count) in wave.monsters {
            for _ in 0..count {
                let place = dice.roll(self.waiting.len() as u32 + 1);
                self.waiting.insert(place as usize, monster);
            }
        }
        // The Warden leads its wave.
        self.waiting.sort_by_key(|&monster| monster == Monster::Warden);
        self.phase = Phase::Fighting;
    }

    fn send_in(&mut self, monster: Monster, cx: &mut Context) {
        let doors: Vec<Vec2> = self.map.borrow().marked(b'*').collect();
        let door = doors[self.dice.borrow_mut().roll(doors.len() as u32) as usize];
        cx.spawn(cx.object(), Portal::at(door, monster));
        self.timer = 0.0;
    }

    fn finish(&mut self, cx: &mut Context) {
        let mut progress = self.progress.borrow_mut();
        let plan = progress.floor.plan();
        let is_last = progress.wave >= plan.waves.len();
        (self.phase, self.timer) = (if is_last { Phase::Done } else { Phase::Resting }, 0.0);
        if is_last && plan.next.is_none() {
            progress.outcome = Some(Outcome::Won);
            return;
        }
        if let Some(wave) = plan.waves.iter().take(progress.wave).next_back() {
            cx.spawn(cx.object(), wave.reward.at(Map::MIDDLE));
        }
        if is_last && let Some(position) = self.map.borrow().marked(b'>').next() {
            cx.spawn(cx.object(), Stairs::at(position));
            cx.emit(Notice("The stairs are open".into()));
        }
        cx.emit(WaveCleared);
    }
}

impl Lifecycle for Waves {
    fn update(&mut self, cx: &mut Context) {
        let Progress { floor, wave, outcome: None, .. } = *self.progress.borrow() else { return };
        self.timer += cx.dt();
        match self.phase {
            Phase::Resting if self.timer >= REST_TIME => match floor.plan().waves.get(wave) {
                Some(next) => {
                    self.begin(next);
                    self.progress.borrow_mut().wave += 1;
                    cx.emit(WaveBegan(wave + 1));
                }
                None => self.finish(cx),
            },
            Phase::Fighting if self.timer >= ARRIVAL_INTERVAL => match self.waiting.pop() {
                Some(monster) => self.send_in(monster, cx),
                None if cx.all::<Portal>().len() + cx.all::<Chase>().len() == 0 => self.finish(cx),
                None => {}
            },
            _ => {}
        }
    }
}
