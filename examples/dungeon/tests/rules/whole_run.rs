use std::process::Command;

#[test]
fn the_autopilot_wins_across_a_save_and_a_new_engine() {
    let output = Command::new(env!("CARGO_BIN_EXE_dungeon")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    let after = |start| printed.lines().find_map(|line| line.strip_prefix(start)).expect(start);

    assert_eq!(after("Saved: "), after("Loaded in a new engine: "));
    assert!(after("Won: ").starts_with("The Forge, wave 4"));
}
