//! Shows a game's wiring: an engine as a web page or as text, and the program's types as a graph.
//!
//! This module needs the cargo feature `inspect`. It keeps no records while the game runs: each call
//! reads the engine as it is, borrows no value, builds no lazy manager and runs no hook.
//!
//! ```
//! use di_core::{inspect, prelude::*};
//!
//! #[derive(Behavior)]
//! struct Health(u32);
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let mut engine = Engine::new()?;
//! engine.spawn(engine.root(), GameObject::new("goblin").with(Health(10)))?;
//!
//! assert_eq!(inspect::tree(&engine), "/ #1\n└─ goblin #2: Health\n");
//! inspect::write_html(&engine, std::env::temp_dir().join("wiring.html"))?;
//! # Ok(()) }
//! ```

mod diagram;
mod escape;
mod graph;
mod page;
mod saving;
mod survey;
mod text;

use std::io;
use std::path::Path;

use self::graph::Graph;
use self::survey::Survey;
use crate::runtime::Engine;

/// A web page of the engine as it is now, which needs no other file and no network.
///
/// It has the searchable tree of objects, the managers in waking order, each marked field with its
/// provider and the reason, the users of each value, and what a save would leave out.
pub fn html(engine: &Engine) -> String {
    page::Page(&Survey::of(&engine.world)).to_string()
}

/// Writes [`html`] to a file, in place of any that is there.
///
/// # Errors
/// If the file cannot be written. The error names it.
pub fn write_html(engine: &Engine, path: impl AsRef<Path>) -> io::Result<()> {
    let path = path.as_ref();
    std::fs::write(path, html(engine)).map_err(|error| {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
    })
}

/// The tree of objects as text: a line for each, with its name, id, state and values.
pub fn tree(engine: &Engine) -> String {
    text::Outline(&engine.world).to_string()
}

/// Which of the program's types inject and provide which, as a Mermaid flowchart. Nothing is built.
pub fn mermaid() -> String {
    diagram::Mermaid(&Graph::of_program()).to_string()
}

/// The graph of [`mermaid`], in Graphviz's DOT language.
pub fn dot() -> String {
    diagram::Dot(&Graph::of_program()).to_string()
}
