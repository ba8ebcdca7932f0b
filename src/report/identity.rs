//! The facts that identify a copy.

use super::Table;
use super::place::place_in;
use crate::container::Wrapping;
use crate::diagnostic::{Term, Wording};
use crate::diff::rules as rule_changes;
use crate::game::Game;
use crate::release::CodeState;

/// `inside` is the copy's path through its `wrappings`.
pub fn facts(game: &Game, inside: &str, wrappings: &[Wrapping], wording: Wording) -> Table {
    let identity = game.identity();
    let verify = wording.term(&Term::Verify);
    let mut facts = Vec::new();
    if let Some(release) = identity.release {
        facts.push(("release", release.id.to_owned()));
    }
    if !wrappings.is_empty() {
        let kinds: Vec<&str> = wrappings.iter().map(|wrapping| wrapping.name()).collect();
        facts.push(("inside", format!("{inside} ({})", kinds.join(" > ")).trim_start().to_owned()));
    }
    facts.push(("size", format!("{} bytes", game.bytes().len())));
    facts.push(("sha256", identity.sha256.clone()));
    if !game.is_save() || identity.damaged {
        facts.push(("state", identity.state()));
    }
    match identity.code {
        CodeState::Changed => {
            facts.push(("combat code", format!("changed; {verify} says whether the native rules still hold")))
        }
        CodeState::Unknown => {
            facts.push(("combat code", format!("not known; {verify} says whether the native rules hold")))
        }
        CodeState::Stamped => facts.push(("rules", rule_changes::in_words(game).join("\n"))),
        CodeState::Stock | CodeState::Absent => {}
    }
    if game.has_false_stamp() {
        facts.push(("rules", "not known: the copy's stamp does not match its code".to_owned()));
    }
    let [first_record, _pockets] = game.layout().champion(0);
    facts.push(("champions at", place_in(game, first_record.start)));
    if !identity.missing.is_empty() {
        facts.push(("not found", identity.missing.join("\n")));
    }
    Table::facts(facts.into_iter().map(|(name, text)| (format!("  {name}"), text)))
}
