//! Mementos and their files, tested from a user's crate.

#![cfg(test)]

mod derive;
mod support;
