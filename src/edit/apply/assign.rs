//! Applies an entry's assignments to one row of any table.

use super::renames::Rename;
use super::rows::{AssignedValues, Editing, Intent, Pending, Rows};
use crate::diagnostic::Code;
use crate::edit::changes::{Assignment, Operation};
use crate::game::{Column, PortraitSource, Row, RowKind, Table};
use crate::text::{Mistake, Mistakes, Placed};

impl<'a> Editing<'_, 'a> {
    /// The row after each of the entry's assignments that `applies`.
    ///
    /// Assignments apply in order, so `+=` adds to the result of earlier ones. A derived column may be given too, as in
    /// a CSV sheet, but only with its old value or its newly derived one.
    pub fn assign(&mut self, before: Row<'a>, applies: impl Fn(&Assignment) -> bool) -> Result<Row<'a>, Mistake> {
        let (edit, mut row) = (self.edit, before);
        self.rows.name_warnings.extend(edit.name_warning.clone().map(|warning| (row.number, warning)));
        // A later entry may override an entry for all rows, so the values of such an entry are not remembered.
        let mut assigned =
            if edit.is_for_all() { Vec::new() } else { self.rows.assigned.remove(&row.number).unwrap_or_default() };
        let mut mistakes = Mistakes::default();
        let mut to_confirm = Vec::new();
        for assignment in edit.assignments.iter().filter(|assignment| applies(assignment)) {
            let outcome = match (&assignment.operation, assignment.column.why_fixed(&row)) {
                (Operation::Rename(name), _) => self.rename(&row, name, assignment),
                (Operation::SetPortrait(source), _) => set_portrait(&row, source, self.pending),
                (_, Some(why)) => {
                    to_confirm.push((assignment, why));
                    continue;
                }
                (_, None) => store(self.rows, &mut row, assignment, &mut assigned),
            };
            mistakes.keep(outcome.at(&assignment.span));
        }
        if !edit.is_for_all() {
            // An exported row repeats every value, and so states none of them on purpose.
            let settable =
                edit.table.stored_columns(row.game.edition()).filter(|column| column.why_fixed(&row).is_none());
            if assigned.len() < settable.count() && !(edit.is_from_a_sheet() && edit.table.has_slots()) {
                for (column, _) in &assigned {
                    self.rows.intents.entry((row.number, column.name)).or_insert(Intent::Set);
                }
            }
            self.rows.assigned.insert(row.number, assigned);
        }
        for (assignment, why) in to_confirm {
            if !(has_value(self.rows, &before, assignment)? || has_value(self.rows, &row, assignment)?) {
                let cause = format!("`{}` of {} cannot be set", assignment.column.name, self.rows.name(&row));
                let help = format!("leave it out or empty: {why}");
                mistakes.add(Mistake::of(Code::Conflict, cause, help).at(&assignment.span));
            }
        }
        mistakes.finish().map(|()| row)
    }

    fn rename(&mut self, row: &Row<'_>, name: &str, assignment: &Assignment) -> Result<(), Mistake> {
        let Table { rows: kind, name: all, row_name, .. } = self.rows.table;
        if self.edit.is_for_all() {
            let cause = format!("this would give all the {all} the same name");
            return Err(Mistake::of(Code::Conflict, cause, format!("name the {row_name} that you want to rename")));
        }
        let rename = Rename::new(*kind == RowKind::Champions, row.number, name, assignment.span.clone());
        if self.pending.renames.iter().any(|earlier| earlier.of == rename.of) {
            return Err(Mistake::given_twice(&format!("the new name of {}", self.rows.name(row))));
        }
        self.pending.renames.push(rename);
        Ok(())
    }
}

/// Stores an assignment's value in a row. Fails if that contradicts one of the values already `assigned` to the row.
fn store(
    rows: &mut Rows<'_>,
    row: &mut Row<'_>,
    assignment: &Assignment,
    assigned: &mut AssignedValues,
) -> Result<(), Mistake> {
    let (column, before) = (assignment.column, *row);
    let value = value_for(rows, row, assignment)?;
    if value != column.number(row) {
        column.store(&mut row.record, value);
    }
    if assignment.is_relative() {
        rows.intents.insert((row.number, column.name), Intent::Add);
        return Ok(());
    }
    rows.intents.remove(&(row.number, column.name));
    // Two columns may share bytes, and so overwrite each other.
    let is_contradicted = |(other, first): &&(&Column, Option<i64>)| {
        let is_overwritten = other.number(&before).zip(other.number(row)).is_some_and(|(old, new)| old != new);
        if *other == column { *first != value } else { is_overwritten }
    };
    if let Some((other, _)) = assigned.iter().find(is_contradicted) {
        let why = rows.name_warnings.get(&row.number).map(|warning| format!(" ({warning})")).unwrap_or_default();
        let cause = format!("{} of {} is given two values{why}", other.name, rows.name(row));
        return Err(Mistake::of(Code::Duplicate, cause, "keep one of them"));
    }
    if assigned.iter().all(|(other, _)| *other != column) {
        assigned.push((column, value));
    }
    Ok(())
}

/// The number that an assignment gives a row's cell.
fn value_for(rows: &Rows<'_>, row: &Row<'_>, assignment: &Assignment) -> Result<Option<i64>, Mistake> {
    let Assignment { column, operation, span, .. } = assignment;
    let present = column.number(row);
    match operation {
        Operation::Set(value) => Ok(*value),
        Operation::Add(amount) => {
            let name = || format!("{} of {}", column.name, rows.name(row));
            column.plus(present.unwrap_or(0), *amount, row.game.edition(), &name).map(Some).at(span)
        }
        Operation::Keep(number, mistake) if present != Some(*number) => Err((**mistake).clone().at(span)),
        _ => Ok(present),
    }
}

/// Whether a row already has the value that an assignment gives.
fn has_value(rows: &Rows<'_>, row: &Row<'_>, assignment: &Assignment) -> Result<bool, Mistake> {
    let Assignment { column, written, .. } = assignment;
    if column.is_in_record() {
        return Ok(column.has_name(row, written) || value_for(rows, row, assignment)? == column.number(row));
    }
    Ok(assignment.repeats(row))
}

fn set_portrait(row: &Row<'_>, source: &PortraitSource, pending: &mut Pending<'_>) -> Result<(), Mistake> {
    let import = row.game.import_portrait(row.number, source)?;
    let portrait = format!("the portrait of {}", row.game.names().champion(row.number));
    if !import.bytes.into_iter().all(|(offset, byte)| *pending.bytes.entry(offset).or_insert(byte) == byte) {
        return Err(Mistake::given_twice(&portrait));
    }
    pending.notes.outcomes.extend(import.notes.iter().map(|note| format!("{portrait}: {note}")));
    Ok(())
}
