//! The shortest whole program.
