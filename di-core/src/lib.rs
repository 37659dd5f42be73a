//! Dependency injection, managers and game objects for Rust games.
