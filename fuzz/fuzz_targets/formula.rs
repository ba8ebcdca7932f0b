//! A law's formula: read, tried, compiled and installed. The copy's code must then do what its stamp says.
#![no_main]

use std::sync::LazyLock;

use wych::cpu::{Plan, Proof};
use wych::game::Game;
use wych::release::CodeState;
use wych_fuzz::editing::Editing;

static GAME: LazyLock<Game> = LazyLock::new(Game::demo);

libfuzzer_sys::fuzz_target!(|formula: &str| {
    let text = format!("rules.law = 'a'\nlaws.a = '{formula}'");
    let mut editing = Editing::new(&GAME);
    if let Err(error) = editing.apply_file(&text) {
        return assert!(error.diagnostic.span.is_none() || error.diagnostic.excerpt.is_some());
    }
    let game = editing.game();
    assert_eq!(game.identity().code, CodeState::Stamped);
    let proof = Proof::new(game, Plan::default()).unwrap();
    assert!(proof.run_batch(proof.batches().end - 1).is_ok());
});
