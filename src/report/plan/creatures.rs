//! A symbol for each creature: a disc with its own letters and colour.

const UNKNOWN: (&str, &str) = ("?", "#555");
const DRAGON: &str = "#8a1c7c";
const TRADER: &str = "#1b7a6e";
const BOSS: &str = "#111";

fn letters_and_colour(creature: &str) -> (&'static str, &'static str) {
    match creature {
        "humanoid" => ("H", "#c8321e"),
        "champion's double" => ("Do", "#c8321e"),
        "skeleton" => ("Sk", "#6b6455"),
        "horned demon" => ("De", "#8c1010"),
        "arms trader" => ("At", TRADER),
        "potion trader" => ("Pt", TRADER),
        "brute" => ("Br", "#3f6b12"),
        "summoned brute" => ("Su", "#3f6b12"),
        "beholder" => ("Bo", "#4a3aa8"),
        "behemoth" => ("Bm", "#7a4a12"),
        "crab" => ("Cr", "#b35400"),
        "large dragon" => ("D", DRAGON),
        "small dragon" => ("d", DRAGON),
        "Zendik" => ("Z", BOSS),
        "Entropy" | "lesser Entropy" => ("E", BOSS),
        "tower's boss" => ("B", BOSS),
        _ => UNKNOWN,
    }
}

/// The symbol of `count` monsters whose leader is this creature. A team has its size in the corner.
pub(super) fn symbol(creature: &str, count: usize) -> String {
    const TEXT: &str = r#"font-family="sans-serif" font-weight="bold" text-anchor="middle""#;
    let (letters, colour) = letters_and_colour(creature);
    let mut symbol = format!(
        r##"<circle cx="5" cy="5" r="4.3" fill="{colour}" stroke="#fff" stroke-width=".4"/><text x="5" y="6.7" font-size="4.8" fill="#fff" {TEXT}>{letters}</text>"##
    );
    if count > 1 {
        symbol += &format!(
            r##"<circle cx="8.1" cy="1.9" r="1.8" fill="#fff" stroke="#222" stroke-width=".3"/><text x="8.1" y="3" font-size="3.1" fill="#222" {TEXT}>{count}</text>"##
        );
    }
    symbol
}

#[test]
fn each_creature_of_an_edition_has_letters_of_its_own() {
    use crate::game::world::{Creature, FIRST_MISSILE};
    use crate::release::Edition;
    use std::collections::HashSet;

    for edition in [Edition::Retail, Edition::Extended] {
        let names =
            HashSet::<_>::from_iter((0..FIRST_MISSILE).filter_map(|form| Some(Creature::of(form, edition)?.name)));
        let letters = HashSet::<_>::from_iter(names.iter().map(|name| letters_and_colour(name).0));
        assert!(letters.len() == names.len() && !letters.contains(UNKNOWN.0), "{names:?}");
    }
}
