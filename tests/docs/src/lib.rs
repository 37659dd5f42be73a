//! Runs the examples of the README and the manual: `cargo test -p docs-tests --doc [page_name]`.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
