//! Each case, written for di-core as a game would write it: through the public API, with the game's
//! types in this crate.

mod bodies;
pub mod injection;
pub mod rollback;
pub mod saves;
pub mod scene;
pub mod wide;
