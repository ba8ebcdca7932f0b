//! Atari ST floppies.
#![no_main]

use std::io::Read;
use std::sync::LazyLock;

use wych_fuzz::{damaged, open_and_edit, used_blocks};

static DISK: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut image = Vec::new();
    let packed = include_bytes!("../../fixtures/containers/atari.st.gz");
    flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut image).unwrap();
    image
});
/// The boot sector, the tables and the folders come first.
static STRUCTURE: LazyLock<Vec<usize>> = LazyLock::new(|| used_blocks(&DISK).into_iter().take(12).collect());

libfuzzer_sys::fuzz_target!(|damage: &[u8]| open_and_edit(damaged(&DISK, &STRUCTURE, damage)));
