//! Debug builds of small generated crates, on two cores, with their dependencies already fetched.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use harness::{Case, OURS, Side};

const TYPES: usize = 500;
const CORE: &str =
    concat!("di-core = { path = '", env!("CARGO_MANIFEST_DIR"), "/../../di-core' }\n");
const MEMENTO: &str =
    concat!("di-memento = { path = '", env!("CARGO_MANIFEST_DIR"), "/../../memento' }\n");
const BEVY: &str =
    "bevy_ecs = { version = '0.20', default-features = false, features = ['std'] }\n";

/// Cargo builds a dependency from a registry without incremental state, and so must one at a path.
const MANIFEST: &str = "\
[workspace]
[package]
name = 'game'
edition = '2024'
[profile.dev.package.'*']
incremental = false
[dependencies]
";

/// A program in `programs/`, which prints one number.
#[derive(Clone, Copy)]
struct Package {
    side: &'static str,
    program: &'static str,
    dependencies: &'static [&'static str],
}

pub fn cases() -> Vec<Case> {
    let package = |side, program, dependencies| Package { side, program, dependencies };
    let hello = [
        package(OURS, "hello_di_core", &[CORE]),
        package("shaku", "hello_shaku", &["shaku = '0.6'"]),
        package("dill", "hello_dill", &["dill = '0.17'"]),
        package("froodi", "hello_froodi", &["froodi = '1.0.0-beta.20'"]),
    ];
    let saves =
        [package(OURS, "hello_memento", &[CORE, MEMENTO]), package("Bevy", "hello_bevy", &[BEVY])];
    let types = [
        package(OURS, "types_di_core", &[CORE]),
        package("Bevy", "types_bevy", &[BEVY]),
        package("di-core with saves", "types_memento", &[CORE, MEMENTO]),
    ];
    vec![
        Case::new("build/hello", "build", hello.map(clean)).rounds(0, 3).target(1.0 / 1.5, "shaku"),
        Case::new("build/hello-with-saves", "build", saves.map(clean))
            .rounds(0, 3)
            .target(2.0, "Bevy"),
        Case::new("build/500-types-clean", "build", types.map(clean))
            .rounds(0, 1)
            .target(1.0, "Bevy"),
        Case::new("build/500-types-edit", "build", types.map(edited))
            .rounds(0, 3)
            .target(1.0, "Bevy"),
    ]
}

fn clean(package: Package) -> Side {
    Side::new(package.side, move || {
        let folder = package.write(0);
        move |meter| {
            cargo(&folder, &["clean"]);
            meter.time(1, || build(&folder));
            output(&folder)
        }
    })
}

/// Changes a number in the update of one type, and builds again.
fn edited(package: Package) -> Side {
    Side::new(package.side, move || {
        let folder = package.write(0);
        build(&folder);
        let mut edit = 0;
        move |meter| {
            edit += 1;
            package.write(edit);
            meter.time(1, || build(&folder));
            output(&folder)
        }
    })
}

impl Package {
    fn write(&self, edit: usize) -> PathBuf {
        let folder = crate::program::target_folder().unwrap().join("builds").join(self.program);
        let template = format!("{}/programs/{}.rs.in", env!("CARGO_MANIFEST_DIR"), self.program);
        let source = expand(&fs::read_to_string(template).unwrap(), edit);
        fs::create_dir_all(folder.join("src")).unwrap();
        fs::write(folder.join("Cargo.toml"), [MANIFEST, &self.dependencies.concat()].concat())
            .unwrap();
        fs::write(folder.join("src/main.rs"), source).unwrap();
        cargo(&folder, &["fetch"]);
        folder
    }
}

/// Repeats each line that has `$N` for every type. `$STEP` is 1, but grows with `edit` in one type.
fn expand(template: &str, edit: usize) -> String {
    let copy = |line: &str, number: usize| {
        let step = if number == TYPES / 2 { 1 + edit } else { 1 };
        line.replace("$N", &number.to_string()).replace("$STEP", &step.to_string()) + "\n"
    };
    let copies = |line: &str| if line.contains("$N") { TYPES } else { 1 };
    template
        .lines()
        .flat_map(|line| (0..copies(line)).map(move |number| copy(line, number)))
        .collect()
}

fn build(folder: &Path) {
    cargo(folder, &["build", "--offline", "--jobs", "2"]);
}

fn output(folder: &Path) -> u64 {
    let output = Command::new(folder.join("target/debug/game")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().parse().unwrap()
}

fn cargo(folder: &Path, arguments: &[&str]) {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(folder).env("CARGO_TARGET_DIR", folder.join("target"));
    assert!(cargo.arg("--quiet").args(arguments).status().unwrap().success(), "in {folder:?}");
}
