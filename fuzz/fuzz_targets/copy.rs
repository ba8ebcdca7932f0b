//! The recognition and extraction of a damaged copy.
#![no_main]

use wych::game::Game;
use wych::release::Recognition;
use wych_fuzz::editing::{copy_of, extract};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(game) = Game::read(file.to_vec(), Recognition::ByContent) {
        assert!(!extract(&game).is_empty());
        _ = copy_of(&game).elf(&Default::default());
    }
});
