//! The engine, set up and driven.

use di_core::EngineBuilder;
use di_core::prelude::*;
use memento::Recovery;
use memento::prelude::*;

use crate::Error;
use crate::dice::Dice;
use crate::events::{FloorEntered, Notice};
use crate::hero::Hero;
use crate::hud::Hud;
use crate::level::level;
use crate::progress::{Floor, Progress};
use crate::saving::Quicksave;
use crate::space::Map;

/// The length of a step. A fixed one makes the same inputs give the same run.
pub const STEP: f32 = 1.0 / 60.0;

/// Ten seconds.
const REWIND_STEPS: usize = 600;

/// A game in progress.
pub struct Game {
    /// For look-ups and events.
    pub engine: Engine,
    dungeon: ObjectId,
    interface: ObjectId,
    beginning: Snapshot<Engine>,
    past: Timeline<Engine>,
}

impl Game {
    /// A game at its beginning. The builder brings what differs between front ends: the [`Saves`],
    /// and something that provides [`Controls`](crate::Controls).
    pub fn new(builder: EngineBuilder) -> Result<Self, Error> {
        let mut engine = builder.build()?;
        let first_floor = level(Floor::Crypt).child(Hero::at(Map::MIDDLE));
        let dungeon = engine.spawn(engine.root(), GameObject::new("dungeon").child(first_floor))?;
        let interface =
            GameObject::new("interface").with(Hud::default()).with(Quicksave::default());
        let interface = engine.spawn(engine.root(), interface.transient())?;
        let beginning = engine.snapshot()?;
        Ok(Self { engine, dungeon, interface, beginning, past: Timeline::new(REWIND_STEPS) })
    }

    /// Begins a new run, whose luck depends on `seed`.
    pub fn restart(&mut self, seed: u64) -> Result<(), Error> {
        self.engine.restore(&self.beginning)?;
        self.past.clear();
        self.engine.global::<Dice>()?.borrow_mut().seed = seed;
        Ok(self.engine.emit(FloorEntered(Floor::Crypt))?)
    }

    /// Plays one [`STEP`].
    pub fn step(&mut self) -> Result<(), Error> {
        // Not recording after the end keeps the way back open, however long the player waits.
        if !self.engine.is_paused(self.dungeon) && self.progress()?.outcome.is_none() {
            self.past.record(&self.engine)?;
        }
        Ok(self.engine.update(STEP)?)
    }

    /// Takes back one step. Returns `false` if there is none left to take back.
    pub fn rewind(&mut self) -> Result<bool, Error> {
        Ok(self.past.rewind(&mut self.engine)?)
    }

    /// How much of the longest possible rewind is at hand, from 0 to 1.
    pub fn rewind_reserve(&self) -> f32 {
        self.past.frames().count() as f32 / REWIND_STEPS as f32
    }

    /// Stops or resumes the dungeon. The HUD and the managers go on.
    pub fn set_paused(&mut self, paused: bool) -> Result<(), Error> {
        Ok(self.engine.set_paused(self.dungeon, paused)?)
    }

    /// Saves the whole game, with its [`Progress`] as the summary.
    pub fn save(&self, slot: &str) -> Result<(), Error> {
        Ok(self.saves()?.save_with_summary(slot, &self.engine, &self.progress()?)?)
    }

    /// Loads a save, or else its backup, and resumes it. If both fail, the game is as it was.
    pub fn load(&mut self, slot: &str) -> Result<(), Error> {
        if let Recovery::FromBackup { .. } = self.saves()?.recover(slot, &mut self.engine)? {
            self.engine.emit(Notice("That save is damaged, so this is the one before".into()))?;
        }
        self.past.clear();
        self.set_paused(false)
    }

    /// The save slots.
    pub fn saves(&self) -> Result<Saves, Error> {
        Ok(self.engine.global::<Saves>()?.borrow().clone())
    }

    /// How far the run has come.
    pub fn progress(&self) -> Result<Progress, Error> {
        Ok(*self.engine.global::<Progress>()?.borrow())
    }

    /// What to show the player.
    pub fn hud(&self) -> Result<Dep<Hud>, Error> {
        Ok(self.engine.get(self.interface)?)
    }
}
