//! The campaign report: tables, findings and assumptions.

mod sentences;

use super::fight::hands;
use super::laws::{formulas, mapping_sentences};
use super::{Block, Document, Table};
use crate::analysis::{Fit, percent};
use crate::campaign::{Outcome, Played, Visit};
use crate::game::Game;
use crate::law::{Law, Mapping};

pub struct Results<'a> {
    /// The copy's own campaign, then the campaign of the copy that it is compared with, if any.
    pub played: Vec<Played<'a>>,
    pub laws: &'a [Law],
    pub mapping: &'a Mapping,
    pub fit: Option<Fit>,
    pub runs: u64,
    pub seed: u64,
    pub has_set_levels: bool,
    pub has_named_party: bool,
}

pub(super) const KEY: &str = "Dealt is the exact mean damage of a member's blow or shot. Taken is what a member in front \
    loses to a monster's blow, not counting spells. Won is the share of sampled fights that the party wins, over the tower's monsters and teams.";
pub(super) const OUTFITS: &str = "The party as it enters each tower, in its best outfit:";

/// Formats the range of some values, as `4` or `4–7`.
fn span(values: impl Iterator<Item = u8> + Clone) -> String {
    match (values.clone().min(), values.max()) {
        (Some(least), Some(most)) if least < most => format!("{least}–{most}"),
        (least, _) => least.map_or("-".to_owned(), |only| only.to_string()),
    }
}

impl Results<'_> {
    pub fn document(&self, lists_groups: bool) -> Document {
        let mut document = Document::from(Block::Prose(format!("The whole game, tower by tower. {KEY}")));
        document.add(self.towers());
        let fit = Vec::from_iter(self.fit.map(|fit| fit.to_string()));
        document.add(Block::Prose([fit, self.findings()].concat().join("\n")));
        for (number, played) in self.played.iter().enumerate() {
            let whose = if self.played.len() > 1 { format!("{}: ", played.name) } else { String::new() };
            if number > 0 && played.parties().eq(self.played[0].parties()) {
                document.add(format!("{whose}The party and its outfits are the same."));
            } else {
                document.add(format!("{whose}{OUTFITS}"));
                document.add_below(outfits(played));
            }
            if lists_groups {
                document.add(format!("{whose}Win rate against each monster or team:"));
                document.add_below(self.groups(played));
            }
        }
        document.add(Block::Prose(format!("Assumptions:\n- {}", self.assumptions().join("\n- "))));
        document
            .add(Block::Prose([formulas(self.laws), vec![mapping_sentences(self.mapping, None)]].concat().join("\n")));
        document
    }

    /// One row for each tower of each copy.
    pub(super) fn towers(&self) -> Table {
        let has_two = self.played.len() > 1;
        let mut headings = vec!["\ntower".to_owned()];
        headings.extend(has_two.then(|| "\ncopy".to_owned()));
        headings.extend(["\nmonsters", "their\nlevels", "party\nlevels"].map(str::to_owned));
        for law in self.laws {
            headings.extend([format!("{}\ndealt", law.name), "\ntaken".to_owned(), "\nwon".to_owned()]);
        }
        let mut rows = Vec::new();
        for tower in self.played[0].game.edition().towers() {
            for played in &self.played {
                let Some((visit, outcomes)) = played.in_tower(tower) else { continue };
                let mut row = vec![tower.title.to_owned()];
                row.extend(has_two.then(|| played.name.to_owned()));
                row.push(visit.monsters().count().to_string());
                row.push(span(visit.monsters().map(|foe| foe.creature.level)));
                row.push(span(visit.party.members.iter().map(|(_, champion)| champion.level)));
                row.extend(outcomes.iter().flat_map(cells));
                rows.push(row);
            }
        }
        Table::new(&headings, rows)
    }

    fn groups(&self, played: &Played<'_>) -> Table {
        let mut headings = vec!["tower", "slots", "levels", "casts"];
        headings.extend(self.laws.iter().map(|law| &*law.name));
        let mut rows = Vec::new();
        for (visit, outcomes) in played.visits.iter().zip(&played.outcomes) {
            for (number, group) in visit.groups.iter().enumerate() {
                let slots = Vec::from_iter(group.slots().iter().map(usize::to_string));
                let levels = Vec::from_iter(group.foes.iter().map(|foe| foe.creature.level.to_string()));
                let casts = if group.has_caster() { "yes" } else { "no" };
                let mut row = vec![visit.name.title.to_owned(), slots.join(" "), levels.join(" "), casts.to_owned()];
                let tallies = outcomes.iter().map(|outcome| outcome.tallies[number]);
                row.extend(tallies.map(|tally| percent(tally.per_run(tally.victories))));
                rows.push(row);
            }
        }
        Table::new(&headings, rows)
    }
}

fn cells(outcome: &Outcome) -> [String; 3] {
    let Some(win_rate) = outcome.win_rate() else { return ["-"; 3].map(str::to_owned) };
    [
        format!("{:.1}", outcome.damage.dealt.to_f64()),
        format!("{:.1}", outcome.damage.taken.to_f64()),
        percent(win_rate),
    ]
}

/// One row for each member in each tower.
pub(super) fn outfits(played: &Played<'_>) -> Table {
    let rows = played.visits.iter().flat_map(|visit| outfit_rows(played.game, visit));
    Table::new(&["tower", "member", "level", "hp", "hands", "body", "shield", "gloves"], rows)
}

fn outfit_rows(game: &Game, visit: &Visit) -> Vec<Vec<String>> {
    let name = |code: u8| if code == 0 { "-".to_owned() } else { game.names().object_label(code) };
    let mut rows = Vec::new();
    for (id, champion) in &visit.party.members {
        let mut row = vec![visit.name.title.to_owned(), game.names().champion((*id).into())];
        row.extend([champion.level.to_string(), champion.hp.to_string(), hands(game, champion)]);
        row.extend([champion.pockets.body, champion.pockets.shield, champion.gloves].map(name));
        rows.push(row);
    }
    rows
}
