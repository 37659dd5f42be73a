#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    memento_fuzz::check(file);
    if let Some(resealed) = reseal(file) {
        memento_fuzz::check(&resealed);
    }
});

/// Makes the lengths and checksums right again, or no change would get past them.
fn reseal(file: &[u8]) -> Option<Vec<u8>> {
    let (prefix, rest) = file.split_at_checked(36)?;
    let word = |at: usize| u32::from_le_bytes(prefix[at..at + 4].try_into().unwrap());
    let (header, stored) = rest.split_at_checked(word(12) as usize)?;
    let (stored_len, hash) = (stored.len() as u32, crc32fast::hash);
    let content_len = if word(8) == 0 { stored_len } else { word(28) };
    let words =
        [hash(header), stored_len, hash(stored), content_len].map(u32::to_le_bytes).concat();
    let prefix = [&prefix[..16], &words].concat();
    Some([&prefix, &hash(&prefix).to_le_bytes()[..], rest].concat())
}
