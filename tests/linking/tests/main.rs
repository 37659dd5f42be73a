use std::process::Command;

#[test]
fn registrations_of_other_crates_are_linked() {
    let output = Command::new(env!("CARGO_BIN_EXE_linking")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// This test program depends on the plugin too, but never names it.
#[test]
fn a_crate_that_is_never_named_is_missed_with_the_fix() {
    let engine = di_core::Engine::new().unwrap();
    let message = engine.global::<dyn linking_audio::Sound>().err().unwrap().to_string();
    assert!(message.contains("use that_crate as _;"), "{message}");
}
