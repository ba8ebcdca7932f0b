//! BPS patches, sealed with a true checksum so that their actions are reached.
#![no_main]

use wych::edit::bps;

const SOURCE: &[u8] = b"the quick brown fox jumps over the lazy dog";

libfuzzer_sys::fuzz_target!(|rest: &[u8]| {
    let mut patch = [bps::MAGIC, rest].concat();
    patch.extend(crc32fast::hash(&patch).to_le_bytes());
    if let Some(target) = bps::apply(&patch, SOURCE, true).ok().filter(|target| target.len() < 1 << 17) {
        assert!(bps::apply(&bps::create(SOURCE, &target), SOURCE, false).unwrap() == target);
    }
});
