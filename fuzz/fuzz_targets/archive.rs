//! Zips, LHAs and gzip streams, in each of the forms that are read.
#![no_main]

use std::sync::LazyLock;

use wych_fuzz::containers::{gzip, lha, zip};
use wych_fuzz::{copies_in, damaged, used_blocks};

static ARCHIVES: LazyLock<[Vec<u8>; 6]> = LazyLock::new(|| {
    let plain = zip(&[("folder/BLOODWYCH", b"not the game"), ("f\u{fc}r.gz", &gzip(b"text"))]);
    [
        [&b"PK\x07\x08"[..], &plain].concat(),
        [&b"MZ"[..], &[0; 62], &plain].concat(),
        [gzip(&plain[..40]), gzip(&plain[40..]), vec![0; 4]].concat(),
        lha(b"-lh0-", b"f\xFCr\\inner.zip", &plain),
        lha(b"-lh5-", b"BLOODWYCH", &plain),
        plain,
    ]
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, damage @ ..] = input else { return };
    let sound = &ARCHIVES[usize::from(*choice) % ARCHIVES.len()];
    copies_in(damaged(sound, &used_blocks(sound), damage));
});
