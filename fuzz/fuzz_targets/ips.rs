//! IPS patches. Whatever one makes, a patch of our own must make too.
#![no_main]

use wych::edit::ips;

const SOURCE: &[u8] = b"the quick brown fox jumps over the lazy dog";

libfuzzer_sys::fuzz_target!(|rest: &[u8]| {
    if let Some(target) = ips::apply(&[ips::MAGIC, rest].concat(), SOURCE).ok().filter(|target| target.len() < 1 << 17)
    {
        assert!(ips::apply(&ips::create(SOURCE, &target).unwrap(), SOURCE).unwrap() == target);
    }
});
