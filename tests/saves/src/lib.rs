//! What the tests share with the writer process that they start.

use memento::prelude::*;

/// A save that shows whether it is whole: every page repeats its number.
#[derive(Memento, Default)]
pub struct Ledger {
    number: u64,
    pages: Vec<u64>,
}

impl Ledger {
    /// Lengths differ, so that a save written over another would leave a tail.
    pub fn numbered(number: u64) -> Self {
        Self { number, pages: vec![number; 500 + (number % 7) as usize * 100] }
    }

    /// Its number. Panics if it mixes two saves.
    pub fn number(&self) -> u64 {
        assert!(self.pages == Self::numbered(self.number).pages, "save {} is torn", self.number);
        self.number
    }

    /// The number of the save in the slot "slot".
    pub fn load(saves: &Saves) -> Result<u64, memento::Error> {
        let mut ledger = Self::default();
        saves.load("slot", &mut ledger)?;
        Ok(ledger.number())
    }

    /// Saves the ledger of that number in the slot "slot".
    pub fn save(saves: &Saves, number: u64) -> Result<(), memento::Error> {
        saves.save("slot", &Self::numbered(number))
    }
}
