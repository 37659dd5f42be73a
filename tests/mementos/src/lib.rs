//! Mementos and their files, tested from a user's crate.

#![cfg(test)]

mod crowds;
mod damage;
mod derive;
mod differences;
mod engine_files;
mod hand_edits;
mod header;
mod round_trip;
mod scene;
mod support;
mod updates;
