use serde::{Deserialize, Serialize};

use crate::OURS;

/// What the values of a row are.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Quantity {
    Nanoseconds,
    Bytes,
}

/// What di-core has to reach in a case.
#[derive(Clone, Serialize, Deserialize)]
pub enum Target {
    /// The peer's value is at least `ratio` times ours. "Within 2×" is a ratio of one half.
    Ratio {
        peer: String,
        ratio: f64,
    },
    NoAllocation,
}

/// What one side measured, for each unit of work.
#[derive(Clone, Serialize, Deserialize)]
pub struct Reading {
    pub side: String,
    pub value: f64,
    pub allocations: Option<f64>,
    /// The most heap bytes that the side held while it was measured, its world included.
    pub peak: isize,
}

/// The result of one case.
#[derive(Clone, Serialize, Deserialize)]
pub struct Row {
    pub id: String,
    pub unit: String,
    pub quantity: Quantity,
    pub targets: Vec<Target>,
    pub readings: Vec<Reading>,
}

impl Row {
    pub fn reading(&self, side: &str) -> Option<&Reading> {
        self.readings.iter().find(|reading| reading.side == side)
    }

    /// How many times better than `peer` di-core is, if both ran.
    pub fn ratio(&self, peer: &str) -> Option<f64> {
        Some(self.reading(peer)?.value / self.reading(OURS)?.value)
    }

    /// Whether `target` is met, if its sides ran.
    pub fn meets(&self, target: &Target) -> Option<bool> {
        Some(match target {
            Target::Ratio { peer, ratio } => self.ratio(peer)? >= *ratio,
            Target::NoAllocation => self.reading(OURS)?.allocations? == 0.0,
        })
    }
}
