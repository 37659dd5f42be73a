#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| memento_fuzz::check(file));
