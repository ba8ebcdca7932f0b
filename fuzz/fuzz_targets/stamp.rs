//! Any bytes after a stamp's mark. No jump leads to them, so they never count as installed rules.
#![no_main]

use wych::game::Game;
use wych::release::{CodeState, DEMO, Recognition};

const SPARE: std::ops::Range<usize> = 0x2C20..0x3020;

libfuzzer_sys::fuzz_target!(|stamp: &[u8]| {
    let mut file = DEMO.to_vec();
    for (place, byte) in file[SPARE].iter_mut().zip(b"WYCH\x01".iter().chain(stamp)) {
        *place = *byte;
    }
    assert_eq!(Game::read(file, Recognition::ByContent).unwrap().identity().code, CodeState::Changed);
});
