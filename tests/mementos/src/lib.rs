//! Mementos and their files, tested from a user's crate.

#![cfg(test)]

mod damage;
mod derive;
mod differences;
mod hand_edits;
mod header;
mod round_trip;
mod support;
mod updates;
