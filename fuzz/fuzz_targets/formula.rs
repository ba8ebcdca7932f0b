//! A law's formula: read, tried, compiled and installed. The copy's code must then do what its stamp says.
#![no_main]

use std::sync::LazyLock;

use wych::cpu::{Plan, Proof};
use wych::game::Game;
use wych::release::CodeState;

static GAME: LazyLock<Game> = LazyLock::new(Game::demo);

libfuzzer_sys::fuzz_target!(|formula: &str| {
    let text = format!("rules.law = 'a'\nlaws.a = '{formula}'");
    let mut editing = Editing::new(&GAME);
    if let Err(mistake) = editing.apply_file(&text) {
        return assert!(mistake.span.is_none_or(|span| text.get(span).is_some()));
    }
    let game = editing.game();
    assert_eq!(game.identity().code, CodeState::Stamped);
    let proof = Proof::new(game, Plan::default()).unwrap();
    assert!(proof.run_batch(proof.batches().end - 1).is_ok());
});
