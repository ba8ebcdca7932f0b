//! Edits as TOML and CSV, in any encoding.
#![no_main]

use std::sync::LazyLock;

use wych::edit::check;
use wych::game::Game;
use wych_fuzz::editing::Editing;

static GAME: LazyLock<Game> = LazyLock::new(Game::demo);

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let mut editing = Editing::new(&GAME);
    match editing.apply_file(file) {
        Ok(()) => _ = check(editing.game(), None),
        // A place that is not in the text has no excerpt.
        Err(error) => assert!(error.diagnostic.span.is_none() || error.diagnostic.excerpt.is_some()),
    }
});
