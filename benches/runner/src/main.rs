//! Runs each case in a process of its own, so that none inherits another's heap, and reports.

mod builds;
mod catalog;
mod program;
mod report;

use std::process::ExitCode;

use runner::{Options, Result};

use crate::program::Program;

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result {
    let options = Options::from_env()?;
    if options.case.is_some() {
        return options.answer(catalog::cases());
    }
    if cfg!(debug_assertions) {
        return Err("run the benchmarks with `cargo run --release`".into());
    }
    if options.publish && options.side.is_some() {
        return Err("a published ratio comes from one run of all sides; drop --side".into());
    }
    let ids = catalog::ids();
    let chosen: Vec<&String> = ids.iter().filter(|id| options.selects(id)).collect();
    if chosen.is_empty() {
        return Err("no case matches; see --list".into());
    }
    if options.list {
        chosen.iter().for_each(|id| println!("{id}"));
        return Ok(());
    }
    for program in [Program::Crowd, Program::Debug] {
        if chosen.iter().any(|id| Program::of(id) == program) {
            program.build()?;
        }
    }
    if options.prepare {
        return Ok(());
    }

    let (mut rows, mut failed) = (Vec::new(), Vec::new());
    report::terminal::heading();
    for id in chosen {
        match Program::of(id).run(id, &options) {
            Ok(row) => {
                report::terminal::case(&row);
                rows.push(row);
            }
            Err(error) => {
                println!("{id}: FAILED: {error}");
                failed.push(id.as_str());
            }
        }
    }
    report::terminal::summary(&rows);
    if options.publish {
        // A case that failed must not keep its last good figures.
        let kept: Vec<&str> =
            ids.iter().map(String::as_str).filter(|id| !failed.contains(id)).collect();
        report::publish(rows, &kept)?;
    }
    if failed.is_empty() { Ok(()) } else { Err(format!("failed: {}", failed.join(", ")).into()) }
}
