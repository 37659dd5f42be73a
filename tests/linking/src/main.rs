//! Panics if the linker dropped a registration of another crate. CI runs it in every profile and on wasm.

use di_core::prelude::*;
use linking_audio::{Bus, Mixer, Speaker};
use linking_plugin as _;
use memento::prelude::*;

fn main() {
    let mut engine = Engine::new().unwrap();

    let mixer = engine.global::<Mixer>().unwrap();
    let sounds: Vec<_> = mixer.borrow().sounds.iter().map(|sound| sound.borrow().name()).collect();
    assert_eq!(sounds, ["drum", "flute"]);

    assert!(engine.snapshot().unwrap().to_json().unwrap().contains("\"beats\""));

    // Only their registrations tell the engine that these plain values are behaviors.
    engine.register_global(Speaker::default()).unwrap();
    engine.register_global(Bus::<u8>::default()).unwrap();
    assert!(engine.global::<Speaker>().unwrap().borrow().mixer.ptr_eq(&mixer));
    assert!(engine.global::<Bus<u8>>().unwrap().borrow().mixer.ptr_eq(&mixer));
}
