//! The steps of a comparison.

use std::collections::HashSet;

use super::builds::BuildDiff;
use super::changes::Diff;
use super::comparison::Comparison;
use super::looks::WORD_TABLES;
use super::pairing::{PairRows, guess_pairing};
use super::rules;
use crate::game::rule_mod::Part;
use crate::game::{Game, RowKind, tables_in_file_order};

impl Diff {
    /// Compares any two copies or saves.
    pub fn between(old: &Game, new: &Game) -> Self {
        Self::with_pairing(old, new, &|table, _, [old, new]| guess_pairing(table, old, new))
    }

    /// Like [`between`](Self::between). If the copies are different builds, also compares them instruction by instruction.
    pub(crate) fn with_builds(old: &Game, new: &Game) -> Self {
        let mut diff = Self::between(old, new);
        let release = |game: &Game| game.identity().release.map(|release| release.id);
        if !diff.identical && !old.is_save() && !new.is_save() && (!diff.whole || release(old) != release(new)) {
            diff.builds = Some(BuildDiff::between(old, new));
        }
        diff
    }

    /// Compares two copies. `pair` says which old monster or item became which new one.
    pub(crate) fn with_pairing(old: &Game, new: &Game, pair: PairRows<'_>) -> Self {
        let whole = have_one_layout(old, new);
        let mut diff = Self { identical: old.bytes() == new.bytes(), whole, ..Self::default() };
        if diff.identical {
            return diff;
        }
        let explained = diff.compare_rules(old, new);
        let mut comparison = Comparison { old, new, diff, explained };
        comparison.compare_fields(pair);
        comparison.compare_other_bytes();
        comparison.diff
    }

    /// Compares the installed rules, and returns the offsets that they account for.
    fn compare_rules(&mut self, old: &Game, new: &Game) -> HashSet<usize> {
        let both = [old, new];
        if both.iter().all(|game| game.identity().has_known_code()) {
            self.rules = rules::between(old.rule_mod(), new.rule_mod());
            return both.iter().flat_map(|game| &game.installed().parts).flat_map(Part::place).collect();
        }
        for (game, which) in both.into_iter().zip(["first", "second"]) {
            if !game.installed().rules.is_stock() {
                let rules = rules::in_words(game).join("; ");
                self.notes.push(format!("only the {which} copy's rules are known; its installed rules are: {rules}"));
            }
        }
        HashSet::new()
    }
}

/// Whether two copies have their tables at the same offsets.
pub fn have_one_layout(old: &Game, new: &Game) -> bool {
    // In a build that is read by signature, a rename moves the ends of the word tables, so they are skipped here.
    let fixed_tables =
        |game: &Game| Vec::from_iter(game.layout().tables().filter(|(resource, _)| !WORD_TABLES.contains(resource)));
    fixed_tables(old) == fixed_tables(new)
}

impl Comparison<'_> {
    fn compare_fields(&mut self, pair: PairRows<'_>) {
        let (old, new) = (self.old, self.new);
        if self.are_alike() && !new.is_save() {
            self.compare_names();
            self.compare_portraits();
        }
        let shared = tables_in_file_order().into_iter().filter(|table| table.is_in(old) && table.is_in(new));
        let (with_slots, fixed): (Vec<_>, Vec<_>) = shared.partition(|table| table.has_slots());
        let looks = self.diff.changes.len();
        for table in fixed.iter().filter(|table| !table.belongs_to_one_edition()) {
            self.compare_fixed_rows(table);
        }
        // The fields come before the names, as they do in a file.
        self.diff.changes.rotate_left(looks);
        if self.are_alike() {
            for towers in old.world().towers.iter().zip(&new.world().towers) {
                with_slots.iter().for_each(|table| self.compare_slots(table, towers.into(), pair));
                self.compare_cells(towers.into());
            }
            for table in fixed.iter().filter(|table| matches!(table.rows, RowKind::Numbered(_))) {
                self.compare_fixed_rows(table);
            }
            self.compare_parties();
        }
    }
}
