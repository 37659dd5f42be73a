//! The tour passes, and is the one in the README.

use std::process::Command;

#[test]
fn the_tour_passes() {
    let mut tour = Command::new(env!("CARGO_BIN_EXE_tour"));
    let output = tour.env("TMPDIR", env!("CARGO_TARGET_TMPDIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn the_readme_shows_the_tour() {
    let tour = include_str!("../src/main.rs").lines();
    let tour = tour.skip_while(|line| line.is_empty() || line.starts_with("//!"));
    let readme = include_str!("../../../README.md").lines();
    let shown = readme.skip_while(|&line| line != "```rust").skip(1);
    let shown = shown.take_while(|&line| line != "```");
    assert_eq!(shown.collect::<Vec<_>>(), tour.collect::<Vec<_>>());
}
