//! Points each entry of one source at its row.

use std::collections::HashMap;
use std::ops::Range;

use indexmap::IndexMap;

use super::group::{Found, Group};
use super::sheet_report::SheetReport;
use super::sheets::{Line, doubt_about, slots_of};
use crate::diagnostic::Code;
use crate::edit::changes::{Action, Changes, Notes, Operation, Rows, TableEdit};
use crate::edit::overrides::LastWriters;
use crate::edit::row_ids::State;
use crate::extract::Manifest;
use crate::game::{ColumnKind, Game, JOINS, Row, RowKind, Table};
use crate::text::{Mistake, Placed, plural};

/// What the rows of one source are looked up in.
pub struct LocateContext<'a> {
    /// Gives the copy whose slots the source means, for a table and a tower.
    pub known: &'a dyn Fn(&Table, usize) -> State<'a>,
    pub now: State<'a>,
    pub writers: &'a LastWriters,
    /// The manifest of the extraction that a sheet lies in, and whether that manifest lists the sheet.
    pub manifest: Option<(&'a Manifest, bool)>,
    /// For one of an extraction's own files in its folder, the game that it came from. Only its other values are edits.
    pub extracted: Option<&'a Game>,
}

struct Locator<'c, 'a> {
    context: &'c LocateContext<'a>,
    groups: IndexMap<(&'static str, usize), Group<'a>>,
    /// How many rows were found in another slot than the one written.
    shifted: usize,
    report: SheetReport,
    notes: Notes,
}

/// Rewrites each slot as the one that its row has now, and drops the entries that have nothing left to do.
pub fn locate(changes: &mut Changes, context: &LocateContext<'_>) {
    let mut locator = Locator {
        context,
        groups: IndexMap::new(),
        shifted: 0,
        report: SheetReport::default(),
        notes: Notes::default(),
    };
    let sheets_table =
        changes.edits.first().filter(|edit| edit.is_from_a_sheet() && edit.table.has_slots()).map(|edit| edit.table);
    let mut slots_from_sheet = sheets_table.map(|table| locator.slots_from_sheet(table, changes)).unwrap_or_default();
    for (index, mut edit) in std::mem::take(&mut changes.edits).into_iter().enumerate() {
        context.extracted.into_iter().for_each(|game| drop_extracted_values(&mut edit, game));
        let is_needed = locator.entry(&mut edit, slots_from_sheet.remove(&index)).at(&edit.span);
        changes.edits.extend((changes.mistakes.keep(is_needed) == Some(true)).then_some(edit));
    }
    if let Some(table) = sheets_table {
        let rows = Vec::from_iter(locator.every_group(table).flat_map(|group| group.known.clone()));
        locator.report.finish(table, &rows, context.writers.wording, changes);
    }
    if locator.shifted > 0 {
        let rows = plural(locator.shifted, "row");
        locator.notes.outcomes.push(format!(
            "slots have moved since this was written, so `was` or the other columns were used to find {rows}"
        ));
    }
    let is_renumbered = |group: &Group<'_>| !group.known_slots.iter().copied().eq((0..group.present.len()).map(Some));
    let renumbered = locator.groups.into_iter().filter(|(_, group)| is_renumbered(group));
    changes.known_slots = renumbered.map(|(key, group)| (key, group.known_slots)).collect();
    changes.notes.append(locator.notes);
}

/// Drops the values that an entry's row had in the game that it was extracted from. A sheet with `was`, as one of
/// cells has, knows that itself.
fn drop_extracted_values(edit: &mut TableEdit, extracted: &Game) {
    let Some((number, _)) = edit.number().filter(|_| edit.was.is_none()) else { return };
    let tower = edit.tower.and_then(|tower| extracted.world().towers.get(tower));
    if let Some(row) = edit.table.row(extracted, tower, number).filter(|_| edit.table.rows != RowKind::Cells) {
        edit.assignments.retain(|assignment| !assignment.repeats(&row));
    }
}

impl<'a> Locator<'_, 'a> {
    fn group(&mut self, table: &'static Table, tower: usize) -> &mut Group<'a> {
        let LocateContext { known, now, .. } = self.context;
        self.groups.entry((table.name, tower)).or_insert_with(|| Group::new(table, tower, known(table, tower), *now))
    }

    fn every_group(&mut self, table: &'static Table) -> impl Iterator<Item = &Group<'a>> {
        let towers = 0..self.context.now.game.edition().towers().len();
        towers.clone().for_each(|tower| _ = self.group(table, tower));
        towers.map(|tower| &self.groups[&(table.name, tower)])
    }

    /// The known slots of a stale sheet's lines that have no `was`, by their place among the edits.
    fn slots_from_sheet(&mut self, table: &'static Table, changes: &Changes) -> HashMap<usize, Result<usize, Mistake>> {
        let mut towers: IndexMap<usize, Vec<Line<'_>>> = IndexMap::new();
        for (index, edit) in changes.edits.iter().enumerate() {
            if let (Some(tower), Some((slot, _)), None) = (edit.tower, edit.number(), &edit.was) {
                towers.entry(tower).or_default().push((index, slot, edit));
            }
        }
        let manifest = self.context.manifest.filter(|(_, is_listed)| *is_listed || changes.is_a_whole_sheet);
        let mut slots = HashMap::new();
        for (tower, lines) in towers {
            let group = &*self.group(table, tower);
            if manifest.is_some_and(|(manifest, _)| manifest.has_rows_of(group.known_state.game, table, tower)) {
                continue;
            }
            let found = slots_of(&lines, group, manifest.is_some());
            let doubt = doubt_about(&lines, group).filter(|_| found.is_empty());
            self.notes.warnings.extend(doubt);
            slots.extend(found);
        }
        slots
    }

    /// Points an entry at its row, and returns whether it has anything to do. `slot_from_sheet` overrides its slot.
    fn entry(
        &mut self,
        edit: &mut TableEdit,
        slot_from_sheet: Option<Result<usize, Mistake>>,
    ) -> Result<bool, Mistake> {
        let table = edit.table;
        if !table.has_slots() {
            return Ok(true);
        }
        let Some(tower) = edit.tower else {
            // The rows' known slots are needed for messages, and for a condition on `slot`.
            _ = self.every_group(table);
            let cause = format!("`{JOINS}` needs to know the tower");
            let no_tower = Mistake::of(Code::Missing, cause, "give `tower` as a key of its own, outside `where`");
            return edit
                .get(JOINS)
                .filter(|joins| joins.number().is_some())
                .map_or(Ok(true), |joins| Err(no_tower.at(&joins.span)));
        };
        self.point_at_team(edit, tower)?;
        let (slot, span) = edit.number().map_or((None, edit.span.clone()), |(slot, span)| (Some(slot), span));
        let group = self.group(table, tower);
        group.added += usize::from(matches!(edit.action, Action::Add));
        let found = match (&edit.was, slot) {
            (Some(was), _) => group.by_description(slot, was, edit).at(&was.span),
            (None, Some(slot)) => slot_from_sheet.unwrap_or(Ok(slot)).and_then(|slot| group.by_slot(slot).at(&span)),
            (None, None) => return Ok(true),
        };
        if edit.is_unedited_sheet_row() && found.as_ref().is_err_and(|mistake| mistake.code != Code::Duplicate) {
            self.report.not_found(edit);
            return Ok(false);
        }
        let found = found?;
        if let Some(row) = group.row_as_known(found).copied() {
            self.compare_with_known(
                edit,
                &row,
                slot.is_some_and(|slot| slot != row.number && found != Found::At(slot)),
            );
        }
        self.point_at(edit, tower, found, span)
    }

    /// `row` is the entry's row as the user knew it. What the entry says of that row need not hold after earlier edits.
    fn compare_with_known(&mut self, edit: &mut TableEdit, row: &Row<'_>, has_shifted: bool) {
        self.report.found(edit, row);
        self.shifted +=
            usize::from(has_shifted && !edit.is_unedited_sheet_row() && (edit.was.is_some() || edit.is_from_a_sheet()));
        if edit.was.is_some() {
            edit.assignments.retain(|assignment| assignment.column.is_editable() || !assignment.repeats(row));
        }
        if edit.unmet_by(row).is_none() {
            edit.conditions.clear();
        }
    }

    fn point_at(
        &mut self,
        edit: &mut TableEdit,
        tower: usize,
        found: Found,
        span: Range<usize>,
    ) -> Result<bool, Mistake> {
        let is_removal = matches!(edit.action, Action::Remove(_));
        match found {
            Found::At(slot) => {
                edit.action = if is_removal { Action::Remove } else { Action::Change }(Rows::One(slot, span));
                Ok(true)
            }
            Found::Removed(slot) if is_removal => {
                self.notes.outcomes.push(format!("{} already", self.removal_of(edit.table, tower, slot)));
                Ok(false)
            }
            Found::Removed(_) if edit.is_from_a_sheet() && !edit.sets_anything() => Ok(false),
            Found::Removed(slot) => Err(self.removed(edit.table, tower, slot).at(&span)),
        }
    }

    /// Rewrites the monster that `joins` names. One that this source adds is left for `apply` to find.
    fn point_at_team(&mut self, edit: &mut TableEdit, tower: usize) -> Result<(), Mistake> {
        let table = edit.table;
        for joins in edit.assignments.iter_mut().filter(|each| each.column.kind == ColumnKind::Teammate) {
            let group = self.group(table, tower);
            let teammate = match &joins.operation {
                Operation::Set(Some(slot)) => Some(group.by_slot(*slot as usize).at(&joins.span)?),
                Operation::Join(description) => group.only_known(description),
                _ => None,
            };
            match teammate {
                Some(Found::At(slot)) => joins.operation = Operation::Set(Some(slot as i64)),
                Some(Found::Removed(slot)) => return Err(self.removed(table, tower, slot).at(&joins.span)),
                None => {}
            }
        }
        Ok(())
    }

    fn removal_of(&self, table: &'static Table, tower: usize, slot: usize) -> String {
        let group = &self.groups[&(table.name, tower)];
        let source = self.context.writers.of_row(table, tower, group.known_state.ids.id(table, Some(tower), slot));
        let row = &group.known[slot];
        format!("{} ({}) is removed by {}", table.row_title(row), row.in_words(), source.unwrap_or("an earlier edit"))
    }

    fn removed(&self, table: &'static Table, tower: usize, slot: usize) -> Mistake {
        Mistake::of(Code::Conflict, self.removal_of(table, tower, slot), "leave out this entry or the removal")
    }
}
