//! The macros of `di-core` and `di-memento`, which re-export and document them.

#[allow(dead_code)]
mod paths;
#[allow(dead_code)]
mod registration;
