//! Applies each entry to the rows that it is for, and then encodes everything that has changed.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;

use super::bytes::replace_bytes;
use super::cells::Cells;
use super::floors::{with_floors, with_new_maps};
use super::items::Items;
use super::monsters::{Monsters, is_a_whole_monster};
use super::play_state::keep_play_state;
use super::renames;
use super::row_rules::RowRules;
use super::rows::{Editing, Intent, Pending, Rows};
use super::stored::FixedRows;
use crate::diagnostic::{Code, Term, message};
use crate::edit::changes::{Action, Changes, Notes, Rows as Selected, TableEdit};
use crate::edit::row_ids::Reordering;
use crate::game::rule_mod::RuleMod;
use crate::game::{Condition, Game, Row, STAGE, Store, Table};
use crate::route::mark_stages;
use crate::text::{Mistake, Mistakes, Placed, list_with, plural, quote};

/// The result of applying one source of edits.
pub struct Applied {
    pub bytes: Vec<u8>,
    /// Where the rows of the edited towers went.
    pub reorderings: Vec<Reordering>,
    pub intents: Intents,
    pub notes: Notes,
}

/// What was meant for some cells, each by its table, its tower, its row's number before the edits, and its column.
pub type Intents = HashMap<(&'static str, Option<usize>, usize, &'static str), Intent>;

struct Editor<'a> {
    /// The rows that entries have touched, by table name and tower.
    groups: IndexMap<(&'static str, Option<usize>), Rows<'a>>,
    pending: Pending<'a>,
    is_exported: bool,
    known_slots: HashMap<(&'static str, usize), Vec<Option<usize>>>,
}

/// Applies `changes` to a copy. Returns the new file, or every mistake in the changes.
pub fn apply(game: &Game, changes: Changes) -> Result<Applied, Mistake> {
    let Changes {
        floors, edits, bytes, rules, is_from_a_file, is_exported, known_slots, mut mistakes, mut notes, ..
    } = changes;
    let with_floors = mistakes.keep(with_floors(game, &floors)).flatten();
    let game = with_floors.as_ref().unwrap_or(game);
    // Cells come before the other rows too, so that an item can go on a new shelf.
    let (of_cells, edits): (Vec<_>, Vec<_>) = edits.into_iter().partition(|edit| edit.table.store == Store::Cells);
    let with_cells = mistakes.keep(with_cells(game, &of_cells, &mut notes)).flatten();
    let game = with_cells.as_ref().unwrap_or(game);
    if edits.iter().any(|edit| edit.mentions(STAGE)) {
        mark_stages(game);
    }
    let (rules, rules_span) = rules.unzip();
    let rules = rules.unwrap_or_else(|| game.installed().rules.clone());
    let mut editor = Editor { is_exported, known_slots, ..Editor::new(game, rules, notes) };
    // Parse errors may all be late in the text, so they must not use up the error limit before these are found.
    mistakes.append(editor.apply_all(&edits));
    if let Some(span) = rules_span {
        mistakes.keep(editor.pending.change_rules(&span));
    }
    mistakes.finish()?;
    if is_from_a_file {
        editor.pending.notes.warnings.extend(keep_play_state(game, &mut editor.pending.bytes));
    }
    let mut applied = editor.encode(edits.iter().rfind(|edit| edit.table.has_slots()))?;
    replace_bytes(game, &mut applied.bytes, &bytes)?;
    Ok(applied)
}

/// The copy with these cells; `None` if there are none.
fn with_cells(game: &Game, edits: &[TableEdit], notes: &mut Notes) -> Result<Option<Game>, Mistake> {
    let Some(last) = edits.last() else { return Ok(None) };
    let mut editor = Editor::new(game, game.installed().rules.clone(), Notes::default());
    editor.apply_all(edits).finish()?;
    let applied = editor.encode(Some(last))?;
    notes.append(applied.notes);
    with_new_maps(game, applied.bytes).map(Some).at(&last.span)
}

fn rules_of(table: &Table) -> &'static dyn RowRules {
    match table.store {
        Store::Champions
        | Store::Bytes(_)
        | Store::ArmourCode(_)
        | Store::Towers
        | Store::Sockets
        | Store::Quest(_) => &FixedRows,
        Store::Cells => &Cells,
        Store::Monsters => &Monsters,
        Store::Items => &Items,
    }
}

impl<'a> Editor<'a> {
    fn new(game: &'a Game, rules: RuleMod, notes: Notes) -> Self {
        let pending = Pending { game, bytes: BTreeMap::new(), renames: Vec::new(), rules, rules_span: None, notes };
        Self { groups: IndexMap::new(), pending, is_exported: false, known_slots: HashMap::new() }
    }

    fn apply_all(&mut self, edits: &[TableEdit]) -> Mistakes {
        let mut mistakes = Mistakes::default();
        for edit in edits {
            if mistakes.is_full() {
                break;
            }
            mistakes.keep(self.apply(edit).at(&edit.span));
        }
        mistakes
    }

    fn apply(&mut self, edit: &TableEdit) -> Result<(), Mistake> {
        let (game, table) = (self.pending.game, edit.table);
        let rules = rules_of(table);
        // The rows that an entry for many selects, each with the number of its group.
        let mut selected = Vec::new();
        for tower in table.groups(game) {
            let number = tower.map(|tower| tower.number);
            if edit.tower.is_some() && edit.tower != number {
                continue;
            }
            let entry = self.groups.entry((table.name, number));
            let group = entry.index();
            let rows = entry.or_insert_with(|| {
                let known_slots = number.and_then(|tower| self.known_slots.remove(&(table.name, tower)));
                Rows { known_slots: known_slots.unwrap_or_default(), ..Rows::decode(game, table, tower) }
            });
            let pending = &mut self.pending;
            match &edit.action {
                Action::Add => return rules.add(&mut Editing { edit, rows, pending }),
                Action::Clear => {
                    rows.records.fill(None);
                    return Ok(());
                }
                Action::Change(Selected::One(number, span)) => {
                    // The game ignores an unused slot, so a whole new monster there is a mistake unless `diff` wrote it.
                    let is_lost_addition = !self.is_exported && is_a_whole_monster(edit);
                    if let Some(index) = unused_index(rows, *number).filter(|_| !is_lost_addition) {
                        return change_unused(&mut Editing { edit, rows, pending }, index);
                    }
                    let row = rows.require(*number).at(span)?;
                    require_match(rows, &row, edit, "changed")?;
                    return rules.change(&mut Editing { edit, rows, pending }, row);
                }
                Action::Remove(Selected::One(number, span)) => {
                    let row = rows.require(*number).at(span)?;
                    require_match(rows, rows.original.get(*number).unwrap_or(&row), edit, "removed")?;
                    return rules.remove(rows, row, pending).at(span);
                }
                Action::Change(Selected::All) | Action::Remove(Selected::All) => {
                    let is_selected = |row: &Row<'_>| rules.is_in_bulk_edits(row) && meets_conditions(rows, row, edit);
                    let in_group = Vec::from_iter(rows.present().filter(is_selected));
                    rules.warn_of_selection(&mut Editing { edit, rows, pending }, &in_group);
                    selected.extend(in_group.into_iter().map(|row| (group, row)));
                }
                Action::Change(Selected::Described) | Action::Remove(Selected::Described) => {
                    unreachable!("a described row is found before the edits are applied")
                }
            }
        }
        if selected.is_empty() {
            let help = message![Term::List(table.name), " lists the existing ones"];
            let what = if edit.conditions.is_empty() {
                "this entry".to_owned()
            } else {
                Condition::in_words(&edit.conditions)
            };
            return Err(Mistake::of(Code::OutOfRange, format!("no {} matches {what}", noun(table)), help));
        }
        if matches!(edit.action, Action::Remove(_)) {
            return self.remove_all(selected, edit);
        }
        self.report_selection(edit, selected.len());
        selected.into_iter().try_for_each(|(group, row)| {
            rules.change(&mut Editing { edit, rows: &mut self.groups[group], pending: &mut self.pending }, row)
        })
    }

    /// Removes rows that were all matched beforehand. Otherwise a follower that inherits a removed leader's cell would
    /// match too.
    fn remove_all(&mut self, mut matching: Vec<(usize, Row<'a>)>, edit: &TableEdit) -> Result<(), Mistake> {
        let rules = rules_of(edit.table);
        if matching.len() > 1 && rules.removes_only_the_last(edit) {
            let others = matching.drain(..matching.len() - 1).count();
            if edit.conditions.iter().all(|condition| condition.column.name != "corner") {
                self.pending.warn(format!(
                    "only the topmost match is removed, so the cell keeps {} of the same kind",
                    plural(others, "other item")
                ));
            }
        }
        self.report_selection(edit, matching.len());
        matching.sort_by_key(|(_, row)| (row.tower.map(|tower| tower.number), std::cmp::Reverse(row.number)));
        matching.into_iter().try_for_each(|(group, row)| rules.remove(&mut self.groups[group], row, &mut self.pending))
    }

    /// Says how many rows an entry for many selects. That is a warning if a key that it sets may be meant to select.
    fn report_selection(&mut self, edit: &TableEdit, count: usize) {
        let rows = plural(count, noun(edit.table));
        let absolute = edit.assignments.iter().filter(|assignment| !assignment.is_relative());
        let keys = Vec::from_iter(absolute.map(|assignment| quote(assignment.column.name)));
        if !keys.is_empty() && !edit.has_where && edit.table.has_slots() {
            self.pending
                .warn(format!("this sets {} on {rows}; to select by a column, use `where`", list_with("and", &keys)));
            return;
        }
        let subject =
            if edit.conditions.is_empty() { "this".to_owned() } else { Condition::in_words(&edit.conditions) };
        let tower = edit.tower.map(|tower| format!(" in {}", self.pending.game.edition().towers()[tower]));
        self.pending.notes.outcomes.push(format!("{subject} selects {rows}{}", tower.unwrap_or_default()));
    }

    /// Encodes the result. `last_in_a_tower` is the entry to blame if the edits together exceed a tower's capacity.
    fn encode(self, last_in_a_tower: Option<&TableEdit>) -> Result<Applied, Mistake> {
        let Pending { game, bytes: new_bytes, renames, rules, rules_span, notes } = self.pending;
        let mut bytes = game.bytes().to_vec();
        for (offset, byte) in &new_bytes {
            bytes[*offset] = *byte;
        }
        if !renames.is_empty() {
            // An edit of an object's word numbers decides which words are spare.
            let edited = game.reread(bytes.clone());
            renames::apply(edited.as_ref().unwrap_or(game), &renames, &mut bytes)?;
        }
        let mut reorderings = Vec::new();
        if let Some(edit) = last_in_a_tower {
            let mut world = game.world().clone();
            for rows in self.groups.values() {
                let finished = rows.tower.zip(rules_of(rows.table).finish(rows, &mut world));
                reorderings.extend(finished.map(|(tower, order)| Reordering {
                    table: rows.table,
                    tower: tower.number,
                    order,
                }));
            }
            world.write(game, &mut bytes).at(&edit.span)?;
        }
        if !new_bytes.is_empty() {
            game.follow_champions(&mut bytes);
        }
        if rules != game.installed().rules {
            bytes = game.with_rules(&bytes, rules).map_err(|mistake| mistake.placed_at(rules_span))?;
        }
        let intents = self.groups.iter().flat_map(|(&(table, tower), rows)| {
            rows.intents.iter().map(move |(&(number, column), intent)| ((table, tower, number, column), *intent))
        });
        Ok(Applied { bytes, reorderings, intents: intents.collect(), notes })
    }
}

/// The index of the unused record in this slot, unless an added row has taken the slot.
fn unused_index(rows: &Rows<'_>, slot: usize) -> Option<usize> {
    rows.unused.iter().position(|row| row.number == slot && slot >= rows.records.len())
}

fn change_unused(editing: &mut Editing<'_, '_>, index: usize) -> Result<(), Mistake> {
    let Editing { edit, rows, pending } = editing;
    let row = rows.unused[index];
    let row_name = rows.table.row_name;
    if let Some(other) = edit.assignments.iter().find(|each| each.column.is_editable() && !each.column.is_in_record()) {
        let cause = format!("slot {} holds no {row_name}, so `{}` cannot be set", row.number, other.column.name);
        return Err(Mistake::of(Code::OutOfRange, cause, "to add one, leave the slot out").at(&other.key_span));
    }
    pending.warn(format!(
        "{} has {}, so the game does not use its slot {}; to add a {row_name}, leave the slot out",
        rows.tower_name(),
        plural(rows.original.len(), row_name),
        row.number
    ));
    editing.rows.unused[index] = editing.assign(row, |_| true)?;
    Ok(())
}

/// What one row of a table is called in a count. The headings `body` and `gloves` cannot be counted.
fn noun(table: &Table) -> &'static str {
    if matches!(table.store, Store::ArmourCode(_)) { "object" } else { table.row_name }
}

/// A condition on `slot` goes by the slot that the user knows, so it never selects a row that an earlier edit added.
fn meets_conditions(rows: &Rows<'_>, row: &Row<'_>, edit: &TableEdit) -> bool {
    if edit.conditions.is_empty() {
        return true;
    }
    match rows.as_known(row) {
        Some(known) => edit.unmet_by(&known).is_none(),
        None => edit.unmet_by(row).is_none() && !edit.conditions.iter().any(Condition::is_on_the_slot),
    }
}

/// Refuses an entry for one row if its conditions describe another row. `verb` says what is then not done to the row.
fn require_match(rows: &Rows<'_>, row: &Row<'_>, edit: &TableEdit, verb: &str) -> Result<(), Mistake> {
    let Some(condition) = edit.unmet_by(&rows.as_known(row).unwrap_or(*row)) else { return Ok(()) };
    let [value, key] = [&condition.written, condition.column.name].map(quote);
    let cause = format!("{} does not have {value} as its {key}, and so is not {verb}", rows.name(row));
    let help = message![Term::List(rows.table.name), " lists this copy's rows; correct the entry to match"];
    Err(Mistake::of(Code::Conflict, cause, help).at(&condition.span))
}
