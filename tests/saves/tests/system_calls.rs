//! A real save, watched and broken at each system call by strace.
//!
//! Run them with `cargo test -p saves-tests -- --ignored`.

use std::collections::HashMap;
use std::process::Command;

use saves_tests::Ledger;

use crate::support::*;

/// Saves ledger 4. Returns whether that succeeded, and the calls that touched the folder.
fn traced_save(saves: &Folder, options: &[&str]) -> (bool, Vec<String>) {
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut strace = Command::new("strace");
    strace.arg("-o").arg(log.path()).arg("-y").args(options).arg("-P").arg(saves.path());
    for file in [".lock", ".saving", "slot.json", "slot.sav", "slot.bak1", "slot.bak2"] {
        strace.arg("-P").arg(saves.file(file));
    }
    let output = strace.arg(WRITER).arg(saves.path()).args(["4", "1"]).output().unwrap();
    let trace = std::fs::read_to_string(log.path()).unwrap();
    let calls = trace.lines().filter(|line| line.contains('(') && !line.starts_with("execve"));
    (output.status.success(), calls.map(String::from).collect())
}

fn name_of(call: &str) -> &str {
    call.split('(').next().unwrap()
}

#[test]
#[ignore = "needs strace"]
fn a_file_is_synced_before_its_rename_and_the_folder_after() {
    let saves = Folder::after_saves(3);
    let (_, calls) = traced_save(&saves, &["-e", "trace=write,fsync,/^rename"]);
    let folder = format!("<{}>", saves.path().display());
    let expected = [
        ("write", "/.saving>"),
        ("fsync", "/.saving>"),
        ("rename", "/slot.json\""),
        ("fsync", &folder),
    ];
    for (call, (name, file)) in calls[calls.len() - 4..].iter().zip(expected) {
        assert!(call.starts_with(name) && call.contains(file), "{calls:#?}");
    }
}

#[test]
#[ignore = "needs strace"]
fn a_failure_or_a_kill_at_any_system_call_leaves_the_old_save_or_the_new() -> Outcome {
    let (succeeded, calls) = traced_save(&Folder::after_saves(3), &[]);
    assert!(succeeded && calls.len() > 20, "{calls:#?}");

    let mut counts = HashMap::new();
    let mut outcomes = [0, 0];
    for name in calls.iter().map(|call| name_of(call)) {
        let nth = counts.entry(name).and_modify(|count| *count += 1).or_insert(1);
        for fault in ["error=ENOSPC", "error=EIO", "signal=KILL"] {
            let saves = Folder::after_saves(3);
            let injection = format!("inject={name}:{fault}:when={nth}");
            let (succeeded, _) = traced_save(&saves, &["-e", &injection]);

            let found = Ledger::load(&saves)?;
            assert!(found == 4 || (found == 3 && !succeeded), "{injection} left {found}");
            assert!(!(succeeded && matches!(name, "write" | "fsync")), "{injection} went unseen");
            outcomes[found as usize - 3] += 1;

            Ledger::save(&saves, 5)?;
            assert_eq!(saves.files(), ["slot.bak1", "slot.bak2", "slot.json"], "{injection}");
            assert_eq!(saves.number_in("slot.bak1"), found, "{injection}");
        }
    }
    println!("{} calls; the old save and the new stood {outcomes:?} times", calls.len());
    assert!(outcomes[0] > 0 && outcomes[1] > 0);
    Ok(())
}
