//! Tests of `di-core`, written as a user's crate.
#![cfg(test)]

mod model;
