//! The `FIGHTER` grammar, with `--set` and `--vary`, which share it.
#![no_main]

use std::sync::LazyLock;

use wych::analysis::Sweep;
use wych::game::Game;
use wych_fuzz::editing::Editing;

static GAME: LazyLock<Game> = LazyLock::new(Game::demo);

libfuzzer_sys::fuzz_target!(|text: &str| {
    match GAME.fighter(text) {
        Ok(fighter) => assert_eq!(GAME.fighter(&GAME.fighter_phrase(&fighter)), Ok(fighter)),
        Err(mistake) => assert!(text.get(mistake.span.unwrap()).is_some()),
    }
    _ = Editing::new(&GAME).set(text);
    _ = Sweep::new(&GAME, "monster", "0").unwrap().vary(text);
});
