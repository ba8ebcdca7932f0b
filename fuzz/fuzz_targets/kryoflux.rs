//! KryoFlux dumps: a save disk with one stream damaged or replaced, or any bytes as a joined dump.
#![no_main]

use std::sync::LazyLock;

use wych::api::File;
use wych_fuzz::track_files::{Drive, streams};
use wych_fuzz::{read_and_patch_tracks, save_disk, track_image};

static SOUND: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| streams(&save_disk(), Drive::STEADY));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choice, input)) = input.split_first() else { return };
    if *choice == 0 {
        return read_and_patch_tracks([b"KryoFlux\0streams", input].concat());
    }
    // The other streams take time, so most inputs go without them.
    let others = SOUND[1..].iter().filter(|_| *choice == 1);
    let mut files = Vec::from_iter(others.map(|(name, bytes)| File::new(name, bytes.clone())));
    let (name, sound) = &SOUND[0];
    files.push(File::new(name, track_image(input, &[b""], std::slice::from_ref(sound))));
    read_and_patch_tracks(File::take_dumps(&mut files).remove(0).bytes);
});
