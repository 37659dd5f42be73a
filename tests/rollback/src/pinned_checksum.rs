//! Plays a fixed script with rollbacks and loads, and fails unless it ends on the pinned checksum.
//! It runs in debug, in release and on wasm32, which must all agree.

use di_core::prelude::*;
use memento::prelude::*;
use rollback_tests::moves;

/// Changes only with the script, or with the definition of the checksum.
const PINNED: u64 = 0xefa4_cb97_fd74_0695;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut engine = Engine::new()?;
    let mut timeline = Timeline::new(8);
    let saves = Saves::new(memento::MemoryStorage::new());
    let mut all_frames = 0_u64;
    for seed in 0..600 {
        let frame = timeline.record(&engine)?;
        moves::play(&mut engine, seed);
        if seed % 40 == 39 {
            timeline.roll_back_to(frame - 5, &mut engine)?;
        }
        if seed % 150 == 149 {
            saves.save_with_summary("slot", &engine, &rollback_tests::cast::Bonus(1))?;
            engine = Engine::new()?;
            saves.load("slot", &mut engine)?;
        }
        all_frames = all_frames.rotate_left(7) ^ engine.snapshot()?.checksum();
    }
    assert!(moves::saved_objects(&engine, engine.root()).len() > 10);
    assert_eq!(all_frames, PINNED, "the script ended on {all_frames:#x}");
    Ok(())
}
