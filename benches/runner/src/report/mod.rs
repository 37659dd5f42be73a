//! Rows as text for a terminal, and as the tables and the chart of the manual.

mod chart;
mod figures;
mod tables;
pub mod terminal;

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::Path;
use std::process::Command;

use harness::Row;
use runner::Result;

/// Merges `fresh` into the stored results, keeps those of `ids`, and redraws the manual's page.
pub fn publish(fresh: Vec<Row>, ids: &[&str]) -> Result {
    let benches = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let store = benches.join("results.jsonl");
    let stored = fs::read_to_string(&store)?;
    let stored: Vec<Row> =
        stored.lines().map(serde_json::from_str).collect::<serde_json::Result<_>>()?;
    let newest = |id: &&str| fresh.iter().chain(&stored).find(|row| row.id == *id).cloned();
    let rows: Vec<Row> = ids.iter().filter_map(newest).collect();
    let lines = rows.iter().map(|row| Ok(serde_json::to_string(row)? + "\n"));
    fs::write(store, lines.collect::<Result<String>>()?)?;

    let path = benches.join("../docs/performance.md");
    let mut page = fs::read_to_string(&path)?;
    splice(&mut page, "targets", &tables::targets(&rows))?;
    splice(&mut page, "machine", &machine()?)?;
    splice(&mut page, "wins", &tables::peer_wins(&rows))?;
    splice(&mut page, "growth", &tables::growth(&rows))?;
    fs::write(&path, page)?;
    Ok(fs::write(path.with_extension("svg"), chart::draw(&rows))?)
}

fn machine() -> Result<String> {
    let compiler = String::from_utf8(Command::new("rustc").arg("--version").output()?.stdout)?;
    let version = compiler.split(' ').nth(1).ok_or("rustc gave no version")?;
    // Only Linux has this file; elsewhere the architecture stands in for the model.
    let details = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model =
        details.lines().find_map(|line| line.strip_prefix("model name\t: ")).unwrap_or(ARCH);
    let cores = std::thread::available_parallelism()?;
    Ok(format!("Measured on {model} ({cores} cores, {OS}) with Rust {version}.\n"))
}

/// Replaces what lies between `<!-- name -->` and `<!-- /name -->`.
fn splice(page: &mut String, name: &str, text: &str) -> Result {
    let (open, close) = (format!("<!-- {name} -->\n"), format!("<!-- /{name} -->"));
    let (start, end) =
        page.find(&open).zip(page.find(&close)).ok_or(format!("the page lacks {open}"))?;
    page.replace_range(start + open.len()..end, text);
    Ok(())
}
