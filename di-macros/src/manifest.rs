//! Finds the dependencies that the user's `Cargo.toml` renames.
//!
//! `proc-macro-crate` does this too, but its TOML editor takes longer to build than all of `di-core`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use toml_span::Value;
use toml_span::value::Table;

/// The crate name of each renamed package.
type Renamings = HashMap<String, String>;

/// The name that the crate being compiled gives to `package`, unless it uses the usual one.
pub(crate) fn renaming_of(package: &str) -> Option<String> {
    thread_local! {
        // An editor keeps one process for all crates and across edits, hence the path and the time.
        static READ: RefCell<HashMap<(PathBuf, SystemTime), Renamings>> = RefCell::default();
    }
    let manifest = Path::new(&env::var_os("CARGO_MANIFEST_DIR")?).join("Cargo.toml");
    let modified = fs::metadata(&manifest).ok()?.modified().ok()?;
    READ.with_borrow_mut(|read| {
        let renamings = read
            .entry((manifest, modified))
            .or_insert_with_key(|(path, _)| renamings(path).unwrap_or_default());
        renamings.get(package).cloned()
    })
}

fn renamings(manifest: &Path) -> Option<Renamings> {
    let text = fs::read_to_string(manifest).ok()?;
    let document = toml_span::parse(&text).ok()?;
    let inherited = workspace_packages(manifest, &document).unwrap_or_default();

    let targets = table_at(&document, "/target").flat_map(Table::values);
    let sections = std::iter::once(&document).chain(targets);
    let tables = sections.flat_map(|section| {
        table_at(section, "/dependencies").chain(table_at(section, "/dev-dependencies"))
    });

    let (mut renamings, mut plain) = (Renamings::new(), Vec::new());
    for (key, dependency) in tables.flatten() {
        let package = if dependency.has_key("workspace") {
            inherited.get(&*key.name).cloned()
        } else {
            package_of(dependency)
        };
        match package {
            Some(package) => {
                _ = renamings.entry(package).or_insert_with(|| key.name.replace('-', "_"))
            }
            None => plain.push(&*key.name),
        }
    }
    // Beside another version under another name, the usual name is the one that is meant.
    renamings.retain(|package, _| !plain.contains(&package.as_str()));
    Some(renamings)
}

/// The package behind each renamed entry of `[workspace.dependencies]`.
fn workspace_packages(manifest: &Path, document: &Value) -> Option<HashMap<String, String>> {
    let start = manifest
        .parent()?
        .join(document.pointer("/package/workspace").and_then(Value::as_str).unwrap_or(""));
    start.ancestors().find_map(|folder| {
        let text = fs::read_to_string(folder.join("Cargo.toml")).ok()?;
        let root = toml_span::parse(&text).ok()?;
        let entries = table_at(root.pointer("/workspace")?, "/dependencies").flatten();
        Some(
            entries
                .filter_map(|(key, entry)| Some((key.name.to_string(), package_of(entry)?)))
                .collect(),
        )
    })
}

fn package_of(dependency: &Value) -> Option<String> {
    dependency.pointer("/package")?.as_str().map(str::to_owned)
}

fn table_at<'a, 'text>(
    value: &'a Value<'text>,
    pointer: &str,
) -> std::option::IntoIter<&'a Table<'text>> {
    value.pointer(pointer).and_then(Value::as_table).into_iter()
}
