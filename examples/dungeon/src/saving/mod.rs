//! Saves that the game makes while it is being played.

mod autosave;
mod quicksave;

pub use autosave::AUTO_SLOT;
pub(crate) use quicksave::Quicksave;
pub use quicksave::{QUICK_SLOT, Quick};
