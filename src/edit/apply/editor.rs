//! Applies each entry to the rows that it is for, and then encodes everything that has changed.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::assign::mismatch;
use super::items::Items;
use super::monsters::{Monsters, is_a_whole_monster};
use super::play_state::keep_play_state;
use super::renames;
use super::row_rules::RowRules;
use super::rows::{Editing, Pending, Rows};
use super::stored::FixedRows;
use crate::diagnostic::{Code, Term, message};
use crate::edit::changes::{Action, Changes, Notes, Rows as Selected, TableEdit};
use crate::edit::row_ids::Reordering;
use crate::game::{Game, Row, Store, Table};
use crate::text::{Mistake, Mistakes, Placed, list_with, plural, quote};

/// The result of applying one source of edits.
pub struct Applied {
    pub bytes: Vec<u8>,
    /// Where the rows of the edited towers went.
    pub reorderings: Vec<Reordering>,
    pub notes: Notes,
}

struct Editor<'a> {
    /// The rows that entries have touched, by table name and tower.
    groups: IndexMap<(&'static str, Option<usize>), Rows<'a>>,
    pending: Pending<'a>,
    is_exported: bool,
}

/// Applies `changes` to a copy. Returns the new file, or every mistake in the changes.
pub fn apply(game: &Game, changes: Changes) -> Result<Applied, Mistake> {
    let Changes { edits, rules, is_from_a_file, is_exported, mut mistakes, notes, .. } = changes;
    let (rules, rules_span) = rules.unzip();
    let rules = rules.unwrap_or_else(|| game.installed().rules.clone());
    let pending = Pending { game, bytes: BTreeMap::new(), renames: Vec::new(), rules, rules_span: None, notes };
    let mut editor = Editor { groups: IndexMap::new(), pending, is_exported };
    // Parse errors may all be late in the text, so they must not use up the error limit before these are found.
    let mut of_applying = Mistakes::default();
    for edit in &edits {
        if of_applying.is_full() {
            break;
        }
        of_applying.keep(editor.apply(edit).at(&edit.span));
    }
    mistakes.append(of_applying);
    if let Some(span) = rules_span {
        mistakes.keep(editor.pending.change_rules(&span));
    }
    mistakes.finish()?;
    if is_from_a_file {
        editor.pending.notes.warnings.extend(keep_play_state(game, &mut editor.pending.bytes));
    }
    editor.encode(edits.iter().rfind(|edit| edit.table.has_slots()))
}

fn rules_of(table: &Table) -> &'static dyn RowRules {
    match table.store {
        Store::Champions | Store::Bytes(_) | Store::ArmourCode(_) | Store::Towers => &FixedRows,
        Store::Monsters => &Monsters,
        Store::Items => &Items,
    }
}

impl<'a> Editor<'a> {
    fn apply(&mut self, edit: &TableEdit) -> Result<(), Mistake> {
        let (game, table) = (self.pending.game, edit.table);
        let rules = rules_of(table);
        let mut count = 0;
        // The rows that a removal matches, each with the number of its group.
        let mut matching = Vec::new();
        for tower in table.groups(game) {
            let number = tower.map(|tower| tower.number);
            if edit.tower.is_some() && edit.tower != number {
                continue;
            }
            let entry = self.groups.entry((table.name, number));
            let group = entry.index();
            let rows = entry.or_insert_with(|| Rows::decode(game, table, tower));
            let all = || Vec::from_iter(rows.present().filter(|row| rules.is_in_bulk_edits(row)));
            let pending = &mut self.pending;
            match &edit.action {
                Action::Add => return rules.add(&mut Editing { edit, rows, pending }),
                Action::Change(Selected::One(number, span)) => {
                    // The game ignores an unused slot, so a whole new monster there is a mistake unless `diff` wrote it.
                    let is_lost_addition = !self.is_exported && is_a_whole_monster(edit);
                    if let Some(index) = unused_index(rows, *number).filter(|_| !is_lost_addition) {
                        return change_unused(&mut Editing { edit, rows, pending }, index);
                    }
                    let row = rows.require(*number).at(span)?;
                    return rules.change(&mut Editing { edit, rows, pending }, row);
                }
                Action::Remove(Selected::One(number, span)) => {
                    let row = rows.require(*number).at(span)?;
                    require_match(rows, rows.original.get(*number).unwrap_or(&row), edit)?;
                    return rules.remove(rows, row, pending).at(span);
                }
                Action::Change(Selected::All) => {
                    for row in all() {
                        rules.change(&mut Editing { edit, rows, pending }, row)?;
                        count += 1;
                    }
                }
                Action::Remove(Selected::All) => {
                    for row in all() {
                        if mismatch(rows, &row, edit)?.is_none() {
                            matching.push((group, row));
                        }
                    }
                }
            }
        }
        if count + matching.len() == 0 {
            let help = message![Term::List(table.name), " lists the existing ones"];
            return Err(Mistake::of(Code::OutOfRange, format!("no {} matches this entry", table.row_name), help));
        }
        if count > 0 && table.has_slots() {
            self.warn_of_many(edit, count);
        }
        self.remove_all(matching, edit)
    }

    /// Removes rows that were all matched beforehand. Otherwise a follower that inherits a removed leader's cell would
    /// match too.
    fn remove_all(&mut self, mut matching: Vec<(usize, Row<'a>)>, edit: &TableEdit) -> Result<(), Mistake> {
        let rules = rules_of(edit.table);
        if matching.len() > 1 && rules.removes_only_the_last(edit) {
            let others = matching.drain(..matching.len() - 1).count();
            if edit.get("corner").is_none() {
                self.pending.warn(format!(
                    "only the topmost match is removed, so the cell keeps {} of the same kind",
                    plural(others, "other item")
                ));
            }
        }
        matching.sort_by_key(|(_, row)| (row.tower.map(|tower| tower.number), std::cmp::Reverse(row.number)));
        matching.into_iter().try_for_each(|(group, row)| rules.remove(&mut self.groups[group], row, &mut self.pending))
    }

    /// Warns when a key sets the same value in many rows, since the user may have meant it as a filter.
    fn warn_of_many(&mut self, edit: &TableEdit, count: usize) {
        let absolute = edit.assignments.iter().filter(|assignment| !assignment.is_relative());
        let keys = Vec::from_iter(absolute.map(|assignment| quote(assignment.column.name)));
        if !keys.is_empty() {
            let rows = plural(count, edit.table.row_name);
            self.pending
                .warn(format!("this sets {} on {rows}; only `tower` and `slot` select rows", list_with("and", &keys)));
        }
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
        Ok(Applied { bytes, reorderings, notes })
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

/// Refuses to remove a row by its slot if the entry describes another row.
fn require_match(rows: &Rows<'_>, row: &Row<'_>, edit: &TableEdit) -> Result<(), Mistake> {
    let Some(assignment) = mismatch(rows, row, edit)? else { return Ok(()) };
    let [value, key] = [&assignment.written, assignment.column.name].map(quote);
    let cause = format!("{} does not have {value} as its {key}, and so is not removed", rows.name(row));
    let help = message![
        "slots shift when rows are added or removed; ",
        Term::List(rows.table.name),
        " lists the current slots"
    ];
    Err(Mistake::of(Code::Conflict, cause, help).at(&assignment.span))
}
