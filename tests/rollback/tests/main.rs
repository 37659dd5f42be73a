//! Undo, rollback and prefabs, tested as a game would use them.

mod history;
mod interleaving;
mod long_play;
mod memory;
mod observe;
mod paths;
mod prefabs;
mod replay;
mod restore;
mod saved_engines;
mod subtrees;
mod timeline;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
