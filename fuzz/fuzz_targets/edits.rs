//! Edits as TOML and CSV, in any encoding.
#![no_main]

use std::sync::LazyLock;

use wych::edit::{Workbench, check};
use wych::game::Game;

static GAME: LazyLock<Game> = LazyLock::new(Game::demo);

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(text) = wych::text::decode(file) else { return };
    let mut bench = Workbench::new(GAME.clone());
    match bench.apply_text(&text) {
        Ok(()) => _ = check(bench.game().unwrap(), None),
        Err(mistake) => {
            assert!(bench.bytes() == GAME.bytes() && mistake.span.is_none_or(|span| text.get(span).is_some()))
        }
    }
});
