//! Points each entry of one source at its row.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::group::{Found, Group};
use super::sheets::{Line, slots_of};
use crate::diagnostic::{Code, Term, message};
use crate::edit::authors::Authors;
use crate::edit::changes::{Action, Assignment, Changes, Notes, Operation, Rows, TableEdit};
use crate::edit::row_ids::State;
use crate::extract::Manifest;
use crate::game::{ColumnKind, Row, Table};
use crate::text::{Mistake, Placed, plural};

/// What the rows of one source are looked up in.
pub struct Surroundings<'a> {
    /// Gives the copy whose rows the source means, for a table and a tower.
    pub known: &'a dyn Fn(&Table, Option<usize>) -> State<'a>,
    pub now: State<'a>,
    pub authors: &'a Authors,
    /// The manifest of the extraction that a sheet lies in, and whether that manifest lists the sheet.
    pub manifest: Option<(&'a Manifest, bool)>,
    /// Whether a value that only repeats the known one is no edit, as in the files of an extraction's folder.
    pub skips_repeated_values: bool,
}

struct Locator<'s, 'a> {
    around: &'s Surroundings<'a>,
    groups: IndexMap<(&'static str, usize), Group<'a>>,
    /// The tower and the known slot of each row that an entry is for.
    mentioned: HashSet<(usize, usize)>,
    /// How many rows were found in another slot than the one written.
    shifted: usize,
    /// How many of a sheet's unedited rows differ from the copy's, or are not in the copy.
    outdated: usize,
    notes: Notes,
}

/// Rewrites each slot as the one that its row has now, and drops the entries that have nothing left to do.
pub fn locate(changes: &mut Changes, around: &Surroundings<'_>) {
    let mut locator = Locator {
        around,
        groups: IndexMap::new(),
        mentioned: HashSet::new(),
        shifted: 0,
        outdated: 0,
        notes: Notes::default(),
    };
    let mut of_sheets = locator.slots_of_sheets(changes);
    for (index, mut edit) in std::mem::take(&mut changes.edits).into_iter().enumerate() {
        let is_needed = locator.entry(&mut edit, of_sheets.remove(&index)).at(&edit.span);
        changes.edits.extend((changes.mistakes.keep(is_needed) == Some(true)).then_some(edit));
    }
    locator.report(changes.whole_sheet);
    let is_renumbered = |group: &Group<'_>| !group.known_slots.iter().copied().eq((0..group.present.len()).map(Some));
    let renumbered = locator.groups.into_iter().filter(|(_, group)| is_renumbered(group));
    changes.known_slots = renumbered.map(|(key, group)| (key, group.known_slots)).collect();
    changes.notes.append(locator.notes);
}

impl<'a> Locator<'_, 'a> {
    fn group(&mut self, table: &'static Table, tower: usize) -> &mut Group<'a> {
        let Surroundings { known, now, .. } = self.around;
        self.groups
            .entry((table.name, tower))
            .or_insert_with(|| Group::new(table, tower, known(table, Some(tower)), *now))
    }

    /// The known slots of a stale sheet's lines that have no `was`, by their place among the edits.
    fn slots_of_sheets(&mut self, changes: &Changes) -> HashMap<usize, Result<usize, Mistake>> {
        let mut towers: IndexMap<usize, Vec<Line<'_>>> = IndexMap::new();
        for (index, edit) in
            changes.edits.iter().enumerate().filter(|(_, edit)| edit.is_from_a_sheet() && edit.table.has_slots())
        {
            if let (Some(tower), Some((slot, _)), None) = (edit.tower, edit.number(), &edit.was) {
                towers.entry(tower).or_default().push((index, slot, edit));
            }
        }
        let manifest = self.around.manifest.filter(|(_, is_listed)| *is_listed || changes.whole_sheet.is_some());
        let mut slots = HashMap::new();
        for (tower, lines) in towers {
            let group = &*self.group(lines[0].2.table, tower);
            match manifest.map(|(manifest, _)| manifest.has_rows_of(group.known_state.game, group.table, tower)) {
                Some(true) => {}
                is_current => slots.extend(slots_of(&lines, group, is_current.is_some())),
            }
        }
        slots
    }

    /// Points an entry at its row, and returns whether it has anything to do. `of_a_sheet` overrides its slot.
    fn entry(&mut self, edit: &mut TableEdit, of_a_sheet: Option<Result<usize, Mistake>>) -> Result<bool, Mistake> {
        let (table, written) = (edit.table, edit.number());
        if !table.has_slots() {
            if let Some((number, _)) = written.filter(|_| self.around.skips_repeated_values) {
                let rows = table.rows_in((self.around.known)(table, edit.tower).game, edit.tower);
                rows.get(number - table.first_number()).into_iter().for_each(|row| skip_repeated(edit, row));
            }
            return Ok(true);
        }
        let Some(tower) = edit.tower else {
            // The rows' known slots are needed for messages, and for a condition on `slot`.
            (0..self.around.now.game.edition().towers().len()).for_each(|tower| _ = self.group(table, tower));
            return Ok(true);
        };
        self.point_at_team(edit, tower)?;
        let (slot, span) = written.map_or((None, edit.span.clone()), |(slot, span)| (Some(slot), span));
        let is_unedited = is_unedited(edit);
        let group = self.group(table, tower);
        let found = match (&edit.action, &edit.was, slot) {
            (Action::Add, ..) => {
                group.added += 1;
                return Ok(true);
            }
            (Action::Clear | Action::Change(Rows::All) | Action::Remove(Rows::All), ..) | (_, None, None) => {
                return Ok(true);
            }
            (_, Some(was), _) => group.by_description(slot, was).at(&was.span),
            (_, None, Some(slot)) => of_a_sheet.unwrap_or(Ok(slot)).and_then(|slot| group.by_slot(slot).at(&span)),
        };
        if is_unedited && found.is_err() {
            self.outdated += 1;
            return Ok(false);
        }
        let found = found?;
        if let Some(row) = group.row_as_known(found).copied() {
            self.mentioned.insert((tower, row.number));
            self.compare_with_known(
                edit,
                &row,
                slot.is_some_and(|slot| slot != row.number && found != Found::At(slot)),
            );
        }
        let is_removal = matches!(edit.action, Action::Remove(_));
        match found {
            Found::At(slot) => {
                edit.action = if is_removal { Action::Remove } else { Action::Change }(Rows::One(slot, span));
                Ok(true)
            }
            Found::Removed(slot) if is_removal => {
                self.notes.outcomes.push(format!("{} already", self.removal_of(table, tower, slot)));
                Ok(false)
            }
            Found::Removed(_) if edit.is_from_a_sheet() && !sets_anything(edit) => Ok(false),
            Found::Removed(slot) => Err(self.removed(table, tower, slot).at(&span)),
        }
    }

    /// `row` is the entry's row as the user knew it.
    fn compare_with_known(&mut self, edit: &mut TableEdit, row: &Row<'_>, has_shifted: bool) {
        let mut unedited = edit.was.iter().flat_map(|was| &was.unedited);
        self.outdated += usize::from(unedited.any(|cell| {
            !is_repeated(cell, row) && cell.column.why_fixed(row).is_none() && cell.column.kind != ColumnKind::Team
        }));
        self.shifted +=
            usize::from(has_shifted && !is_unedited(edit) && (edit.was.is_some() || edit.is_from_a_sheet()));
        if self.around.skips_repeated_values {
            skip_repeated(edit, row);
        }
        if edit.unmet_by(row).is_none() {
            edit.conditions.clear();
        }
    }

    /// Rewrites the monster that `joins` names. One that this source adds is left for `apply` to find.
    fn point_at_team(&mut self, edit: &mut TableEdit, tower: usize) -> Result<(), Mistake> {
        let table = edit.table;
        for joins in edit.assignments.iter_mut().filter(|each| each.column.kind == ColumnKind::Teammate) {
            let group = self.group(table, tower);
            match match &joins.operation {
                Operation::Set(Some(slot)) => Some(group.by_slot(*slot as usize).at(&joins.span)?),
                Operation::Join(description) => group.only_known(description),
                _ => None,
            } {
                Some(Found::At(slot)) => joins.operation = Operation::Set(Some(slot as i64)),
                Some(Found::Removed(slot)) => return Err(self.removed(table, tower, slot).at(&joins.span)),
                None => {}
            }
        }
        Ok(())
    }

    fn removal_of(&self, table: &'static Table, tower: usize, slot: usize) -> String {
        let group = &self.groups[&(table.name, tower)];
        let author = self.around.authors.of_row(table, tower, group.known_state.ids.id(table, Some(tower), slot));
        let row = &group.known[slot];
        format!("{} ({}) is removed by {}", table.row_title(row), row.in_words(), author.unwrap_or("an earlier edit"))
    }

    fn removed(&self, table: &'static Table, tower: usize, slot: usize) -> Mistake {
        Mistake::of(Code::Conflict, self.removal_of(table, tower, slot), "leave out this entry or the removal")
    }

    fn report(&mut self, whole_sheet: Option<&'static Table>) {
        if self.shifted > 0 {
            let rows = plural(self.shifted, "row");
            self.notes.outcomes.push(format!(
                "slots have moved since this was written, so `was` or the other columns were used to find {rows}"
            ));
        }
        if self.outdated > 0 {
            let rows = plural(self.outdated, "row");
            let wording = self.around.authors.wording;
            self.notes.warnings.push(wording.message(&message![
                format!("this copy has changed in {rows} since the sheet was extracted, and only the cells that you edited are applied; "),
                Term::DiffAsEdits,
                " carries all of one copy's changes to another"
            ]));
        }
        let Some(table) = whole_sheet.filter(|_| !self.mentioned.is_empty()) else { return };
        let towers = 0..self.around.now.game.edition().towers().len();
        let rows = Vec::from_iter(towers.flat_map(|tower| self.group(table, tower).known.clone()));
        let is_missing =
            |row: &&Row<'_>| row.tower.is_some_and(|tower| !self.mentioned.contains(&(tower.number, row.number)));
        if let [first, others @ ..] = &Vec::from_iter(rows.iter().filter(is_missing))[..] {
            let more = if others.is_empty() { String::new() } else { format!(" or {} more", others.len()) };
            self.notes.warnings.push(format!(
                "the sheet has no row for {} ({}){more}, and deleting a row removes nothing; to remove one, keep its row, add a column `remove`, and write `yes` in it",
                table.row_title(first),
                first.in_words()
            ));
        }
    }
}

fn sets_anything(edit: &TableEdit) -> bool {
    edit.assignments.iter().any(|assignment| assignment.column.is_editable())
}

/// Whether a sheet's row is just as it was extracted.
fn is_unedited(edit: &TableEdit) -> bool {
    matches!(edit.action, Action::Change(_))
        && edit.was.as_ref().is_some_and(|was| !was.unedited.is_empty())
        && !sets_anything(edit)
}

fn is_repeated(assignment: &Assignment, row: &Row<'_>) -> bool {
    let is_plain = matches!(assignment.operation, Operation::Set(_) | Operation::Keep(..));
    is_plain && assignment.column.is_in_record() && assignment.number() == assignment.column.number(row)
}

fn skip_repeated(edit: &mut TableEdit, row: &Row<'_>) {
    edit.assignments.retain(|assignment| !is_repeated(assignment, row));
}
