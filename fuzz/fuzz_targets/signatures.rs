//! The search by signature, which decodes whatever a copy holds as instructions.
#![no_main]

use std::sync::LazyLock;

use wych::game::Game;
use wych::release::{DEMO, Recognition, Resource};

/// A loader that copies what follows its first 20 bytes to `$400`, and a routine that names records at `$420`.
const START: [u16; 26] = [
    0x4DFA, 18, 0x23FC, 0, 0x90, 0, 0x80, 0x41F9, 0, 0x400, 0x10DE, 0x5380, 0x64FA, // The loader
    0x0240, 0x000F, 0xEB40, 0x49F9, 0, 0x420, 0xD8C0, 0x4E75, 0, 0, 0, 0, 0,
];

/// The least that is read as a game.
static SMALLEST: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let records = Game::demo().layout().table(Resource::Stats).unwrap().start;
    [START.map(u16::to_be_bytes).as_flattened(), &DEMO[records..][..0x300]].concat()
});

fn read(more_code: &[u8]) -> Option<Game> {
    let mut code = [&SMALLEST[..], more_code].concat();
    code.resize(code.len().next_multiple_of(4), 0);
    let longs = code.len() as u32 / 4;
    let header = [0x3F3, 0, 1, 0, 0, longs, 0x3E9, longs].map(u32::to_be_bytes);
    Game::read([header.as_flattened(), &code].concat(), Recognition::BySignature).ok()
}

libfuzzer_sys::fuzz_target!(init: assert!(read(&[]).is_some()), |more_code: &[u8]| {
    if let Some(game) = read(more_code) {
        assert!(game.layout().tables().all(|(_, table)| table.end <= game.bytes().len()));
        assert!(!wych_fuzz::editing::extract(&game).is_empty());
    }
});
