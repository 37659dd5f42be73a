//! Each file makes one mistake: in `cases` one that a macro finds, in `bounds` one that the compiler does.
//!
//! `TRYBUILD=overwrite cargo test -p mistakes` renews the expected messages.
#![cfg(test)]

use std::fs;

/// Other compilers lay out the notes below an unmet bound in other ways.
const HAS_PINNED_COMPILER: bool = rustversion::cfg!(stable(1.95));

#[test]
fn each_mistake_gives_its_message() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("cases/*.rs");
    if HAS_PINNED_COMPILER {
        cases.compile_fail("bounds/*.rs");
    }
}

#[test]
fn each_mistake_gives_one_message() {
    let entries = ["cases", "bounds"].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    for entry in entries {
        let expected = entry.unwrap().path().with_extension("stderr");
        let output = fs::read_to_string(&expected).unwrap();
        let messages =
            output.lines().filter(|line| line.starts_with("error") || line.starts_with("warning"));
        assert_eq!(messages.count(), 1, "{}", expected.display());
    }
}
