//! All that joins an engine to ggrs: each request is one call.

use di_core::prelude::*;
use ggrs::GgrsRequest;
use memento::prelude::*;

use crate::Outcome;
use crate::game::{self, Controls};

pub struct Netcode;

impl ggrs::Config for Netcode {
    type Input = u8;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Snapshot<Engine>;
    type Address = usize;
}

pub struct Driver {
    pub engine: Engine,
    pub rollbacks: u32,
    /// The latest checksum of each frame, by its number.
    pub checksums: Vec<u64>,
}

impl Driver {
    pub fn new() -> Outcome<Self> {
        Ok(Self { engine: game::new_duel()?, rollbacks: 0, checksums: Vec::new() })
    }

    pub fn serve(&mut self, requests: Vec<GgrsRequest<Netcode>>) -> Outcome<()> {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let snapshot = self.engine.snapshot()?;
                    let checksum = snapshot.checksum();
                    cell.save(frame, Some(snapshot), Some(checksum.into()));
                    self.checksums.truncate(frame as usize);
                    self.checksums.push(checksum);
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.engine.restore(&cell.load().ok_or("that frame was never saved")?)?;
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.advance(std::array::from_fn(|player| inputs[player].0))?;
                }
            }
        }
        Ok(())
    }

    pub fn advance(&mut self, keys: [u8; game::PLAYERS]) -> Outcome<()> {
        self.engine.global::<Controls>()?.borrow_mut().keys = keys;
        Ok(self.engine.update(1.0 / 60.0)?)
    }
}
