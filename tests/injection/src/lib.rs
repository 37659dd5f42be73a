//! `di-core`, tested from a user's crate.
//!
//! Some managers here cannot be built, on purpose, so each test picks its own with `only`.

#![cfg(test)]

mod changes;
mod constructors;
mod container;
mod errors;
mod events;
mod fields;
mod frames;
mod handles;
mod lifecycle;
mod logging;
mod managers;
mod model;
mod queue;
mod siblings;
mod size;
mod stand_ins;
mod support;
mod tree;
