//! Applies an entry's assignments to one row of any table.

use super::renames::Rename;
use super::rows::{Pending, Rows};
use crate::diagnostic::Code;
use crate::edit::changes::{Action, Assignment, Operation, Rows as Selected, TableEdit};
use crate::game::{Row, RowKind};
use crate::text::{Mistake, Mistakes, Placed, fold, number};

/// The row after `assignments`, which are some or all of those of `edit`.
///
/// Assignments apply in order, so `+=` adds to the result of earlier ones. A derived column may be given too, as in a
/// CSV sheet, but only with its old value or its newly derived one.
pub fn assign<'a, 'e>(
    rows: &mut Rows<'a>,
    before: Row<'a>,
    edit: &TableEdit,
    assignments: impl IntoIterator<Item = &'e Assignment>,
    pending: &mut Pending<'_>,
) -> Result<Row<'a>, Mistake> {
    let mut row = before;
    rows.name_warnings.extend(edit.name_warning.clone().map(|warning| (row.number, warning)));
    let mut mistakes = Mistakes::default();
    let mut absolute: Vec<(&Assignment, Option<i64>)> = Vec::new();
    let mut added_to = Vec::new();
    let mut to_confirm = Vec::new();
    for assignment in assignments {
        let Assignment { column, operation, span, .. } = assignment;
        match (operation, column.why_fixed(&row)) {
            (Operation::Rename(name), _) => _ = mistakes.keep(rename(rows, &row, name, assignment, pending).at(span)),
            (Operation::SetPortrait(file), _) => _ = mistakes.keep(set_portrait(&row, file, pending).at(span)),
            (_, Some(why)) => to_confirm.push((assignment, why)),
            (_, None) => {
                let Some(value) = mistakes.keep(value_for(rows, &row, assignment)) else { continue };
                if value != column.number(&row) {
                    column.store(&mut row.record, value);
                }
                if !assignment.is_relative() {
                    absolute.push((assignment, value));
                } else if !absolute.is_empty() {
                    added_to.push(*column);
                }
            }
        }
    }
    // A later entry may override an entry for all rows.
    let is_for_all = matches!(edit.action, Action::Change(Selected::All));
    for (Assignment { column, span, .. }, value) in absolute.iter().copied() {
        let first = if is_for_all {
            absolute.iter().find(|(other, _)| other.column == *column).and_then(|(_, first)| *first)
        } else {
            *rows.given.entry((row.number, column.name)).or_insert(value)
        };
        // Two columns may share bytes, and so overwrite each other.
        if first != value || value != column.number(&row) && !added_to.contains(column) {
            let why = rows.name_warnings.get(&row.number).map(|warning| format!(" ({warning})")).unwrap_or_default();
            let cause = format!("{} of {} is given two values{why}", column.name, rows.name(&row));
            mistakes.add(Mistake::of(Code::Duplicate, cause, "keep one of them").at(span));
        }
    }
    for (assignment, why) in to_confirm {
        if !(has_value(rows, &before, assignment)? || has_value(rows, &row, assignment)?) {
            let cause = format!("`{}` of {} cannot be set", assignment.column.name, rows.name(&row));
            let help = format!("leave it out or empty: {why}");
            mistakes.add(Mistake::of(Code::Conflict, cause, help).at(&assignment.span));
        }
    }
    mistakes.finish().map(|()| row)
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
        return Ok(value_for(rows, row, assignment)? == column.number(row));
    }
    let cell = column.cell(row);
    let is_same_number = number(written).is_some() && number(written) == cell.number();
    Ok(is_same_number || fold(&cell.text().unwrap_or_default()) == fold(written))
}

/// The first of a removal's conditions that the row does not match.
pub fn mismatch<'e>(rows: &Rows<'_>, row: &Row<'_>, edit: &'e TableEdit) -> Result<Option<&'e Assignment>, Mistake> {
    let mut first = None;
    for assignment in &edit.assignments {
        if !has_value(rows, row, assignment)? {
            first = first.or(Some(assignment));
        }
    }
    Ok(first)
}

fn rename(
    rows: &Rows<'_>,
    row: &Row<'_>,
    name: &str,
    at: &Assignment,
    pending: &mut Pending<'_>,
) -> Result<(), Mistake> {
    let rename = Rename::new(rows.table.rows == RowKind::Champions, row.number, name, at.span.clone());
    if pending.renames.iter().any(|earlier| earlier.of == rename.of) {
        return Err(Mistake::given_twice(&format!("the new name of {}", rows.name(row))));
    }
    pending.renames.push(rename);
    Ok(())
}

fn set_portrait(row: &Row<'_>, file: &[u8], pending: &mut Pending<'_>) -> Result<(), Mistake> {
    let import = row.game.import_portrait(row.number, file)?;
    let portrait = format!("the portrait of {}", row.game.names().champion(row.number));
    if !import.bytes.into_iter().all(|(offset, byte)| *pending.bytes.entry(offset).or_insert(byte) == byte) {
        return Err(Mistake::given_twice(&portrait));
    }
    pending.notes.outcomes.extend(import.notes.iter().map(|note| format!("{portrait}: {note}")));
    Ok(())
}
