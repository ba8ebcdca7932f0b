//! Scenarios, played to their end, and saved fights and rules files.
#![no_main]

use std::sync::LazyLock;

use wych::game::Game;
use wych::law::{DoorRules, LAWS, Mapping};
use wych::skirmish::{Arena, Saved, Scenario};

static GAME: LazyLock<Game> = LazyLock::new(Game::demo);

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = (Saved::parse(text), DoorRules::parse(text, &GAME));
    let Ok(scenario) = Scenario::parse(text, &GAME) else { return };
    let arena = Arena::new(&GAME, &scenario, LAWS[text.len() % LAWS.len()], &Mapping::default()).unwrap();
    let mut fight = arena.fight(1, 0);
    _ = fight.finish(&mut |_| ());
    assert_eq!(arena.restore(&Saved::parse(&fight.save().to_json()).unwrap()).unwrap().save(), fight.save());
});
