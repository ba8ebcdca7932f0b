//! The recognition and extraction of a damaged copy.
#![no_main]

use wych::game::Game;
use wych::release::Recognition;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(game) = Game::read(file.to_vec(), Recognition::ByContent) {
        assert!(!wych::edit::extract(&game).is_empty());
        _ = wych::cpu::elf(&game);
    }
});
