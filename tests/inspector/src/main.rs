//! Writes the inspector's output for a few engines into a folder, for `browser/` to check.

mod scenes;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::{env, fs};

use di_core::inspect;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("name a folder to write into")?);
    fs::create_dir_all(&folder)?;
    inspect::write_html(&scenes::crypt()?, folder.join("crypt.html"))?;
    inspect::write_html(&scenes::hostile()?, folder.join("hostile.html"))?;
    inspect::write_html(&scenes::crowd(10_000)?, folder.join("crowd.html"))?;
    inspect::write_html(&scenes::chain(100_000)?, folder.join("chain.html"))?;
    fs::write(folder.join("types.mmd"), inspect::mermaid())?;
    Ok(fs::write(folder.join("types.dot"), inspect::dot())?)
}
