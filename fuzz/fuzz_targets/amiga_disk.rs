//! AmigaDOS floppies and hardfiles.
#![no_main]

use std::sync::LazyLock;

use wych::release::DEMO;
use wych_fuzz::volumes::{FLOPPY_BLOCKS, System, volume};
use wych_fuzz::{damaged, open_and_edit, used_blocks};

static DISKS: LazyLock<[(Vec<u8>, Vec<usize>); 4]> = LazyLock::new(|| {
    [(System::Ofs, FLOPPY_BLOCKS), (System::Ffs, FLOPPY_BLOCKS), (System::Ofs, 128), (System::Ffs, 101)].map(
        |(system, blocks)| {
            let image = volume(system, blocks, &[("BLOODWYCH", DEMO), ("README", b"text")]);
            let used = used_blocks(&image);
            (image, used)
        },
    )
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, damage @ ..] = input else { return };
    let (image, used) = &DISKS[usize::from(*choice) % DISKS.len()];
    open_and_edit(damaged(image, used, damage));
});
