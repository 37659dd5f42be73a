//! The macros of `di-core` and `di-memento`, which re-export and document them.
