//! The differences between two copies: by field where there is one, and by range elsewhere.

mod looks;
mod world;

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use serde::Serialize;

use super::cell::{Cell, Subject, has_fields};
use super::export::{self, Objects};
use super::read_toml::TOWERS_OF;
use super::rule_changes::{self, RuleChange};
use crate::command_line::EDITS_FROM_DIFF;
use crate::game::rule_mod::{Part, RuleMod};
use crate::game::{FieldKind, Game, Names};
use crate::release::Resource;
use crate::text::{fold, hex, latin1};

/// Differences this close together are summed up as one stretch.
const JOINING_GAP: usize = 16;
/// The longest stretch whose bytes are given.
const LONGEST_SHOWN: usize = 32;
/// Fewer letters in a row than this turn up in any code.
const SHORTEST_TEXT: usize = 4;

/// How a second copy differs from a first.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// Whether the two files are the same, byte for byte.
    pub identical: bool,
    /// Whether every byte was compared. Where the layouts differ, only the tables are.
    pub whole: bool,
    /// The fields that differ.
    pub changes: Vec<Change>,
    /// The installed rules that differ. Their code is not among the other bytes.
    pub rules: Vec<RuleChange>,
    /// The other bytes that differ.
    pub other: Vec<Stretch>,
    /// What could not be compared, and codes that name different objects.
    pub notes: Vec<String>,
    /// The rules of both copies, if both are known.
    #[serde(skip)]
    rule_mods: [RuleMod; 2],
    /// The first copy's names, if there are renames. The edits are for a copy that has those.
    #[serde(skip)]
    former_names: Option<Names>,
    /// The changes that are no cells, as TOML.
    #[serde(skip)]
    entries: String,
    /// Whether any of those is for the towers, which each edition has others of.
    #[serde(skip)]
    has_world_entries: bool,
    /// The kinds of change that edits cannot carry.
    #[serde(skip)]
    pub(crate) left_out_of_edits: BTreeSet<&'static str>,
}

/// Two copies, and what has been found of their differences.
struct Comparison<'a> {
    old: &'a Game,
    new: &'a Game,
    diff: Diff,
    /// The second copy's offsets that the changes so far account for.
    explained: HashSet<usize>,
}

/// One field that differs. A name, a portrait, and a monster or an item that only one copy has, count as fields.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The champion, object, monster or cell.
    pub subject: String,
    /// The champion's index.
    pub index: Option<usize>,
    /// The field.
    pub field: &'static str,
    /// The first copy's value, in its own names.
    pub from: String,
    /// The second copy's.
    pub to: String,
    /// Both values as numbers; 0 for a name, a portrait, and what a copy does not have.
    pub values: [i64; 2],
    /// Its file offset in the second copy.
    pub offset: usize,
    /// Its run-time address there.
    pub address: Option<u32>,
    #[serde(skip)]
    cell: Option<Cell>,
}

impl Change {
    /// Whether it is of a champion's field or a table's cell, of which a copy has only so many.
    pub(crate) fn is_of_a_cell(&self) -> bool {
        self.cell.is_some()
    }

    fn of(subject: String, field: &'static str, [from, to]: [String; 2], offset: usize, new: &Game) -> Self {
        let address = new.layout().address(offset);
        Self { subject, index: None, field, from, to, values: [0; 2], offset, address, cell: None }
    }
}

/// Differing bytes that belong to no field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stretch {
    /// What they are part of.
    pub region: &'static str,
    /// The file offset of the first, in the second copy.
    pub offset: usize,
    /// Its run-time address.
    pub address: Option<u32>,
    /// From the first to the last.
    pub length: usize,
    /// How many of those differ.
    pub differing: usize,
    /// For a short stretch: the first copy's bytes and the second's, in hexadecimal.
    pub bytes: Option<[String; 2]>,
    /// The same as text, where both are text.
    pub text: Option<[String; 2]>,
}

impl Diff {
    /// Compares any two copies or saves.
    pub fn between(old: &Game, new: &Game) -> Self {
        // A rename moves the ends of the lists of words in a build that is read by signature.
        let fixed_tables = |game: &Game| -> Vec<_> {
            game.layout().tables().filter(|(resource, _)| !looks::WORD_TABLES.contains(resource)).collect()
        };
        let whole = fixed_tables(old) == fixed_tables(new);
        let mut diff = Self { identical: old.bytes() == new.bytes(), whole, ..Self::default() };
        if diff.identical {
            return diff;
        }
        let explained = diff.compare_rules(old, new);
        let mut comparison = Comparison { old, new, diff, explained };
        comparison.compare_fields();
        let Comparison { mut diff, explained, .. } = comparison;
        if whole {
            diff.sum_up(differing_runs(old.bytes(), new.bytes()).flatten().filter(|at| !explained.contains(at)), new);
        } else {
            diff.compare_moved_tables(old, new, &explained);
        }
        for stretch in diff.other.iter_mut().filter(|stretch| stretch.length <= LONGEST_SHOWN) {
            stretch.quote(old, new);
        }
        if old.bytes().len() != new.bytes().len() {
            diff.notes.push(format!("the files have {} and {} bytes", old.bytes().len(), new.bytes().len()));
        }
        diff
    }

    /// The changed fields and rules as edits that [`Workbench::apply_text`](super::Workbench::apply_text) takes.
    /// `new` is the second copy. Each object has its name and its code, so that the edits suit other releases.
    pub fn to_toml(&self, new: &Game) -> String {
        let cells = self.changes.iter().filter_map(|change| change.cell);
        let renamed = self.former_names.clone().map(|names| new.with_names(names));
        let [old_rules, new_rules] = &self.rule_mods;
        let mut text = format!("# {EDITS_FROM_DIFF}\n");
        if self.has_world_entries {
            text += &format!("{TOWERS_OF} = \"{}\"\n", new.edition().id());
        }
        text += &export::toml(renamed.as_ref().unwrap_or(new), cells, Objects::ByNameAndCode);
        text + &self.entries + &rule_changes::to_toml(old_rules, new_rules)
    }

    fn add_entry<'k>(&mut self, heading: &str, keys: impl IntoIterator<Item = (&'k str, toml::Value)>) {
        self.entries += &format!("\n[[{heading}]]\n");
        for (key, value) in keys {
            self.entries += &format!("{key} = {value}\n");
        }
    }

    /// Returns the offsets that the rules account for.
    fn compare_rules(&mut self, old: &Game, new: &Game) -> HashSet<usize> {
        let both = [old, new];
        if both.iter().all(|game| game.identity().has_known_code()) {
            self.rule_mods = both.map(|game| game.rule_mod().clone());
            self.rules = rule_changes::between(old.rule_mod(), new.rule_mod());
            return both.iter().flat_map(|game| &game.installed().parts).flat_map(Part::place).collect();
        }
        for (game, which) in both.into_iter().zip(["first", "second"]) {
            if !game.installed().rules.is_stock() {
                let rules = rule_changes::in_words(game).join("; ");
                self.notes
                    .push(format!("only the {which} copy's rules are known, and it has these installed: {rules}"));
            }
        }
        HashSet::new()
    }

    fn compare_moved_tables(&mut self, old: &Game, new: &Game, explained: &HashSet<usize>) {
        let is_comparable = |resource: Resource| {
            !has_fields(resource)
                && resource != Resource::ObjectTextAddress
                && (are_alike(old, new) || !resource.is_of_the_world())
        };
        for (resource, table) in new.layout().tables().filter(|(resource, _)| is_comparable(*resource)) {
            if let Some(earlier) = old.layout().table(resource) {
                let runs = differing_runs(&old.bytes()[earlier], &new.bytes()[table.clone()]);
                self.sum_up(runs.flatten().map(|at| table.start + at).filter(|at| !explained.contains(at)), new);
            }
        }
        self.notes.push(
            "the files are laid out differently, so only the fields and tables that both have are compared".to_owned(),
        );
    }

    fn sum_up(&mut self, offsets: impl Iterator<Item = usize>, game: &Game) {
        let tables = game.layout().tables().map(|(resource, table)| (resource.title(), table));
        let code = game.identity().release.into_iter().flat_map(|release| release.combat_code());
        let spare = game.identity().room().map(|room| ("spare range", room.spare.clone()));
        let regions: Vec<_> = tables.chain(code.map(|range| ("combat code", range))).chain(spare).collect();
        for offset in offsets {
            let region = regions.iter().find(|(_, range)| range.contains(&offset)).map_or("other", |(name, _)| name);
            match self.other.last_mut() {
                Some(last)
                    if last.region == region
                        && (last.offset..last.offset + last.length + JOINING_GAP).contains(&offset) =>
                {
                    last.length = offset + 1 - last.offset;
                    last.differing += 1;
                }
                _ => {
                    let address = game.layout().address(offset);
                    self.other.push(Stretch {
                        region,
                        offset,
                        address,
                        length: 1,
                        differing: 1,
                        bytes: None,
                        text: None,
                    });
                }
            }
        }
    }
}

impl Comparison<'_> {
    fn compare_fields(&mut self) {
        if are_alike(self.old, self.new) && !self.new.is_save() {
            self.compare_names();
            self.compare_portraits();
        }
        let count = self.diff.changes.len();
        self.compare_cells();
        // The fields come first, as they do in a file.
        self.diff.changes.rotate_left(count);
        if are_alike(self.old, self.new) {
            self.compare_worlds();
        }
    }

    fn compare_cells(&mut self) {
        let Self { old, new, diff, explained } = self;
        for cell in Subject::all(new).flat_map(|subject| subject.cells(new)) {
            let (Some(from), Some(to)) = (cell.get(old), cell.get(new)) else { continue };
            if from == to {
                let note = renamed_object(cell, to, old, new);
                diff.notes.extend(note.filter(|note| !diff.notes.contains(note)));
                continue;
            }
            // A rename accounts for the numbers of its words.
            let Some(offsets) =
                cell.offsets(new).filter(|offsets| cell.piece().is_some() || !explained.contains(&offsets.start))
            else {
                continue;
            };
            let texts = [cell.format(old, from), cell.format(new, to)];
            diff.changes.push(Change {
                index: if let Subject::Champion(index) = cell.subject() { Some(index) } else { None },
                values: [from, to],
                cell: Some(cell),
                ..Change::of(cell.subject().name(new), cell.name(), texts, offsets.start, new)
            });
            explained.extend(offsets);
        }
    }
}

/// Whether both are executables of one game, or both its saves. Only then do they have the same towers and names.
fn are_alike(old: &Game, new: &Game) -> bool {
    old.edition() == new.edition() && old.is_save() == new.is_save()
}

impl Stretch {
    fn quote(&mut self, old: &Game, new: &Game) {
        // A table that has moved is compared with itself, wherever it is.
        let table = new.layout().tables().find(|(_, table)| table.contains(&self.offset));
        let moved =
            table.and_then(|(resource, table)| Some(old.layout().table(resource)?.start + self.offset - table.start));
        let sides = [(old.bytes(), moved.unwrap_or(self.offset)), (new.bytes(), self.offset)];
        let places = sides.map(|(file, start)| (file, start.min(file.len())..(start + self.length).min(file.len())));
        self.bytes = Some(places.clone().map(|(file, place)| hex(&file[place])));
        if places.iter().all(|(file, place)| is_text(file, place)) {
            self.text = Some(places.map(|(file, place)| latin1(&file[place])));
        }
    }
}

/// Whether these bytes are words, or part of a word.
fn is_text(file: &[u8], place: &Range<usize>) -> bool {
    let is_wordy = |byte: &&u8| byte.is_ascii_alphanumeric() || b" .,:;!?'-".contains(byte);
    let before = file[..place.start].iter().rev().take(SHORTEST_TEXT).take_while(is_wordy).count();
    let after = file[place.end..].iter().take(SHORTEST_TEXT).take_while(is_wordy).count();
    let is_printable = file[place.clone()].iter().all(|byte| (b' '..=b'~').contains(byte));
    is_printable && before + file[place.clone()].iter().filter(is_wordy).count() + after >= SHORTEST_TEXT
}

/// The note for a slot whose code is the same in both copies, but whose object is not.
fn renamed_object(cell: Cell, code: i64, old: &Game, new: &Game) -> Option<String> {
    let is_slot = matches!(cell.field()?.kind, FieldKind::Object(_));
    let before = old.names().object(code as u8)?;
    let after = new.names().object(code as u8)?;
    if !is_slot || code == 0 || fold(before) == fold(after) {
        return None;
    }
    Some(format!("{code:#04X} is {before} in the first copy, and {after} in the second"))
}

/// The stretches of `target` that differ from `source` or lie past its end.
pub(crate) fn differing_runs<'a>(source: &'a [u8], target: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
    let differs = |at: &usize| source.get(*at) != target.get(*at);
    let mut done = 0;
    std::iter::from_fn(move || {
        let start = (done..target.len()).find(differs)?;
        done = (start..target.len()).find(|at| !differs(at)).unwrap_or(target.len());
        Some(start..done)
    })
}
