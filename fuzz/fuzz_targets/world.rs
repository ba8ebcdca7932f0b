//! A damaged save, or an executable with damaged towers, words and quest tables, through every job that reads those.
#![no_main]

use std::sync::LazyLock;

use wych::release::DEMO;
use wych_fuzz::damage::{DEMO_SAVE, extended_save, use_in_every_way};
use wych_fuzz::{damaged, used_blocks};

/// Where the demo has its switches, triggers and entrances. They are listed often, so that they are often damaged.
const QUEST_TABLES: std::ops::Range<usize> = 0x1_5C20..0x1_6220;

/// Each sound file, with its blocks that hold anything. The demo's pictures are left out.
static FILES: LazyLock<[(Vec<u8>, Vec<usize>); 3]> = LazyLock::new(|| {
    [DEMO_SAVE.to_vec(), extended_save(), DEMO.to_vec()].map(|file| {
        let quest = QUEST_TABLES.step_by(512).filter(|block| *block < file.len());
        let blocks = used_blocks(&file[..0xA800]).into_iter().chain(quest.cycle().take(24)).collect();
        (file, blocks)
    })
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choice, damage)) = input.split_first() else { return };
    let (sound, blocks) = &FILES[usize::from(*choice) % FILES.len()];
    use_in_every_way(sound, damaged(sound, blocks, damage), choice & 0x80 != 0);
});
