//! Runs each program, and reads what it prints.

use std::process::Command;

/// What a program wrote to its output and to its log.
fn run(program: &str) -> (String, String) {
    let output = Command::new(program).output().unwrap();
    let [printed, log] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(output.status.success(), "{log}");
    (printed, log)
}

#[track_caller]
fn assert_has_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} where expected in:\n{text}")).1
    });
}

#[test]
fn managers_come_and_go_and_are_logged() {
    let (printed, log) = run(env!("CARGO_BIN_EXE_managers"));
    assert_has_in_order(&printed, &["score is 15", "is refused", "still rainy", "It left"]);
    assert_has_in_order(
        &log,
        &[
            "added `Score`",
            "managers.rs:",
            "fetched `Score`",
            "removed `Weather`",
            "missed `Weather`",
        ],
    );
}

#[test]
fn injection_follows_the_tree_and_refuses_a_gap() {
    let (printed, _) = run(env!("CARGO_BIN_EXE_injection"));
    assert_has_in_order(
        &printed,
        &["1: a sword for the red", "2: a sword for the blue", "Refused: `Soldier.weapon`"],
    );
}

#[test]
fn saving_brings_the_player_back() {
    let (printed, _) = run(env!("CARGO_BIN_EXE_saving"));
    assert_has_in_order(
        &printed,
        &["80 hp, blinking: true", r#""hp": 80"#, r#"Zoë with 80 hp and ["rope"]"#, "2 is empty"],
    );
}
