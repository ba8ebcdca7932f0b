//! IPF images from both encoders, with their CRCs mended so that the damage gets past those.
#![no_main]

use std::sync::LazyLock;

use wych_fuzz::track_files::Format;
use wych_fuzz::{read_and_patch_tracks, save_disk, track_image};

static SOUND: LazyLock<[Vec<u8>; 2]> =
    LazyLock::new(|| [Format::CapsIpf, Format::SpsIpf].map(|format| format.file(&save_disk())));

/// Gives each record its right CRC, and turns off the CRC of each track's data.
fn mended(mut image: Vec<u8>) -> Vec<u8> {
    let long = |bytes: &[u8], offset: usize| Some(u32::from_be_bytes(*bytes.get(offset..)?.first_chunk()?) as usize);
    let mut start = 0;
    while let Some(record) = long(&image, start + 4).and_then(|length| image.get_mut(start..start + length.max(12))) {
        start += record.len();
        if record.starts_with(b"DATA") && record.len() >= 24 {
            start += long(record, 12).unwrap_or(0);
            record[20..24].fill(0);
        }
        record[8..12].fill(0);
        let crc = crc32fast::hash(record);
        record[8..12].copy_from_slice(&crc.to_be_bytes());
    }
    image
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    read_and_patch_tracks(mended(track_image(input, &[b"CAPS\0\0\0\x0c\0\0\0\0"], &*SOUND)));
});
