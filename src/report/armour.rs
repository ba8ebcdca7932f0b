//! Effective armour, term by term.

use super::{Block, Document, Table};
use crate::classic::{Armour, ArmourRules};
use crate::cpu::Fault;
use crate::diff::rules as rule_changes;
use crate::game::numbers::{MONSTER_ARMOUR, UNARMOURED_DISPLAY};
use crate::game::{Fighter, Game};

const HEADINGS: [&str; 9] = ["#", "name", "armour", "shown", "stored", "spell", "body", "gloves", "shield"];

pub fn native(game: &Game, rules: &ArmourRules, fighters: &[Fighter]) -> Document {
    let mut document = Document::from(table(game, rules, fighters));
    document.add(Block::Prose(key(game)));
    document.add(Block::Prose(installed(game)));
    document
}

/// The armour table as computed by the copy's own code, which gives totals only. Each result has its champion's index.
pub fn on_the_cpu(game: &Game, results: &[(u8, Result<u8, Fault>)]) -> Table {
    let row = |(index, result): &(u8, Result<u8, Fault>)| {
        let [armour, shown] = match result {
            Ok(armour) => [armour.to_string(), Armour::displayed(*armour).to_string()],
            Err(fault) => [fault.to_string(), "-".to_owned()],
        };
        [index.to_string(), game.names().champion((*index).into()), armour, shown]
    };
    Table::new(&HEADINGS[..4], results.iter().map(row))
}

pub(super) fn table(game: &Game, rules: &ArmourRules, fighters: &[Fighter]) -> Table {
    Table::new(&HEADINGS, fighters.iter().map(|fighter| row(game, rules, fighter)))
}

fn row(game: &Game, rules: &ArmourRules, fighter: &Fighter) -> Vec<String> {
    let name = game.fighter_name(fighter);
    let total = rules.total(fighter);
    let nothing = || "-".to_owned();
    let Fighter::Champion { index, champion } = fighter else {
        let mut cells = vec![nothing(), name, total.to_string()];
        cells.resize(HEADINGS.len(), nothing());
        return cells;
    };
    let terms = rules.terms(champion);
    let piece = |value: Option<u8>, sign, code| {
        value.map_or_else(nothing, |value| format!("{sign}{value} {}", game.names().object_label(code)))
    };
    vec![
        index.to_string(),
        name,
        match overflow(&terms) {
            Some(how) => format!("{total} ({how})"),
            None => total.to_string(),
        },
        Armour::displayed(total).to_string(),
        terms.stored.to_string(),
        terms.spell.map_or_else(nothing, |power| power.to_string()),
        piece(terms.body, "", champion.pockets.body),
        piece(terms.gloves, "+", champion.gloves),
        piece(terms.shield, "+", champion.pockets.shield),
    ]
}

/// Whether a sum over 255 was "wrapped" or "capped"; `None` if it fits in a byte.
fn overflow(terms: &Armour) -> Option<&'static str> {
    (terms.unwrapped() > u8::MAX.into()).then(|| if terms.wraps() { "wrapped" } else { "capped" })
}

/// How the table's columns make up the total.
pub(super) fn key(game: &Game) -> String {
    format!(
        "Armour is the best of stored, spell and body, plus gloves and shield; a monster's is {}. \
         The inventory screen shows {UNARMOURED_DISPLAY} minus the armour.",
        monster_rule(game, "its level")
    )
}

/// A sentence that states the copy's installed rules; empty if it has none.
pub(super) fn installed(game: &Game) -> String {
    let rules = rule_changes::in_words(game);
    if rules.is_empty() { String::new() } else { format!("Installed in this copy: {}.", rules.join("; ")) }
}

/// One fighter's armour as a sum.
pub(super) fn sum(game: &Game, rules: &ArmourRules, fighter: &Fighter) -> String {
    let Fighter::Champion { champion, .. } = fighter else {
        return monster_rule(game, "the monster's level");
    };
    let terms = rules.terms(champion);
    let piece = |value: Option<u8>, code| value.map(|value| format!("{} {value}", game.names().object_label(code)));

    let mut bases = vec![format!("stored {}", terms.stored)];
    bases.extend(terms.spell.map(|power| format!("spell {power}")));
    bases.extend(piece(terms.body, champion.pockets.body));
    let base = if bases.len() == 1 { bases.concat() } else { format!("best of ({})", bases.join(", ")) };

    let mut added = vec![base];
    added.extend(piece(terms.gloves, champion.gloves));
    added.extend(piece(terms.shield, champion.pockets.shield));
    added.join(" + ") + &overflow(&terms).map(|how| format!(", {how} to a byte")).unwrap_or_default()
}

fn monster_rule(game: &Game, level: &str) -> String {
    let [factor, divisor] = MONSTER_ARMOUR;
    game.rule_mod().monster_formula().map_or_else(|| format!("{factor}/{divisor} of {level}"), ToString::to_string)
}
