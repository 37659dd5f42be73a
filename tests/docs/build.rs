//! Makes each page of the manual the documentation of a module, so that its examples are doctests.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (readme, docs) = (Path::new("../../README.md"), Path::new("../../docs"));
    println!("cargo::rerun-if-changed={}", readme.display());
    println!("cargo::rerun-if-changed={}", docs.display());

    let mut pages = vec![readme.to_owned()];
    for entry in fs::read_dir(docs)? {
        pages.push(entry?.path());
    }
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.sort();

    let (out, mut modules) = (env::var("OUT_DIR")?, String::new());
    for page in pages {
        let name = page.file_stem().unwrap_or_default().to_string_lossy();
        // Doctests that rustdoc merges into one program would share their managers and saved names.
        let text = fs::read_to_string(&page)?.replace("```rust", "```rust,standalone_crate");
        fs::write(format!("{out}/{name}.md"), text)?;
        let module = name.to_lowercase().replace('-', "_");
        writeln!(modules, "#[doc = include_str!(\"{name}.md\")]\nmod {module} {{}}")?;
    }
    Ok(fs::write(format!("{out}/pages.rs"), modules)?)
}
