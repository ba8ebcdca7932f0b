//! Edits as TOML and CSV, in any encoding.
#![no_main]

use std::sync::LazyLock;

use wych::edit::{check};
use wych::game::Game;

static GAME: LazyLock<Game> = LazyLock::new(Game::demo);

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(text) = wych::text::decode(file) else { return };
    let mut editing = Editing::new(&GAME);
    match editing.apply_file(&text) {
        Ok(()) => _ = check(editing.game(), None),
        Err(mistake) => {
            assert!(editing.bytes() == GAME.bytes() && mistake.span.is_none_or(|span| text.get(span).is_some()))
        }
    }
});
