//! Extended ADFs of both kinds.
#![no_main]

use std::sync::LazyLock;

use wych_fuzz::track_files::Format;
use wych_fuzz::{read_and_patch_tracks, save_disk, track_image};

static SOUND: LazyLock<[Vec<u8>; 2]> =
    LazyLock::new(|| [Format::OldExtendedAdf, Format::ExtendedAdf].map(|format| format.file(&save_disk())));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    read_and_patch_tracks(track_image(input, &[b"UAE--ADF", b"UAE-1ADF"], &*SOUND));
});
