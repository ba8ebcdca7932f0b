//! DiskMasher images: a sound disk's tracks, among records of any number, size and packing whose checksums hold.
#![no_main]

use std::sync::LazyLock;

use wych::release::DEMO;
use wych_fuzz::containers::{crc16, dms_of, tracks};
use wych_fuzz::copies_in;
use wych_fuzz::volumes::{System, floppy};

/// With only the tracks that hold anything.
static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let disk = floppy(System::Ffs, &[("BLOODWYCH", DEMO)]);
    let mut used = tracks(&disk);
    used.retain(|(_, track)| track.iter().any(|byte| *byte != 0));
    dms_of(&used, 1)
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut archive = SOUND.clone();
    let mut rest = input;
    while let [length, number, half_packed, unpacked, flags, mode, sum_high, sum_low, after @ ..] = rest {
        let (data, after) = after.split_at(after.len().min(usize::from(*length)));
        let words = [*b"TR", [0, *number], [0; 2], [0, data.len() as u8], [*half_packed, 0], [*unpacked, 0]];
        let header =
            [words.as_flattened(), &[*flags, *mode % 8, *sum_high, *sum_low], &crc16(data).to_be_bytes()].concat();
        archive.extend([&header[..], &crc16(&header).to_be_bytes(), data].concat());
        rest = after;
    }
    archive.extend(rest);
    copies_in(archive);
});
