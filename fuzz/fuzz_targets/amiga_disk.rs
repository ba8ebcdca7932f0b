//! AmigaDOS floppies and hardfiles.
#![no_main]

use std::sync::LazyLock;

use wych::release::DEMO;
use wych_fuzz::volumes::{BLOCK, FLOPPY_BLOCKS, System, volume};
use wych_fuzz::{damaged, open_and_edit, used_blocks};

static DISKS: LazyLock<[(Vec<u8>, Vec<usize>); 4]> = LazyLock::new(|| {
    // The two hardfiles have little room to spare, and the second has an odd size.
    let small = DEMO.len() / BLOCK * 5 / 8 * 2;
    [(System::Ofs, FLOPPY_BLOCKS), (System::Ffs, FLOPPY_BLOCKS), (System::Ofs, small), (System::Ffs, small - 1)].map(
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
