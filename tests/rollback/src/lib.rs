//! A small game with one of everything that a snapshot treats differently, and random moves in it.

#![allow(missing_docs)]

pub mod cast;
pub mod moves;
