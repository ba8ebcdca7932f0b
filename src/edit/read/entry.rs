//! Turns an entry's keys and values into a [`TableEdit`]: what it does to each column of the rows that it is for.

use super::ambiguity::require_one_meaning;
use super::reader::{Entry, Reader, Written};
use super::target::Target;
use crate::diagnostic::{Code, Term, message};
use crate::edit::changes::{Action, Assignment, Operation, Rows, TableEdit, Was};
use crate::game::{
    Column, ColumnKind, Condition, PortraitSource, RENAME, RowKind, Table, printable_name, rank_in_a_cell,
};
use crate::text::{Mistake, Mistakes, Placed, amount, number, quote};

impl Reader<'_> {
    /// Reads an entry whose own keys say which rows it is for.
    pub(super) fn entry(&mut self, table: &'static Table, mut entry: Entry<'_>) {
        let target = self.target(table, &mut entry).at(&entry.span);
        let has_unknown_key =
            || entry.pairs.iter().any(|(key, _)| table.column(key.text, self.game.edition()).is_err());
        let target = match target {
            // The missing key is probably the misspelt one, which gets its own mistake.
            Err(mistake) if mistake.code == Code::Missing && has_unknown_key() => None,
            target => self.changes.mistakes.keep(target),
        };
        self.add_edit(table, target, entry);
    }

    /// Reads an entry's values. Without a `target`, they are read only for their mistakes.
    pub(super) fn add_edit(&mut self, table: &'static Table, target: Option<Target>, mut entry: Entry<'_>) {
        let mut assignments = std::mem::take(&mut entry.assignments);
        let count = assignments.len() + entry.pairs.len();
        for (key, value) in &entry.pairs {
            let mut warnings = Vec::new();
            let assignment = self.assignment(table, key, value, &mut warnings);
            let Some(assignment) = self.changes.mistakes.keep(assignment) else { continue };
            let cell = self.cell_name(table, target.as_ref(), assignment.column).filter(|_| !warnings.is_empty());
            let about_the_cell = |warning| cell.iter().cloned().chain([warning]).collect::<Vec<_>>().join(": ");
            self.changes.notes.warnings.extend(warnings.into_iter().map(about_the_cell));
            assignments.push(assignment);
        }
        let is_whole = assignments.len() == count;
        // A partly read entry could add or remove the wrong rows, and so cause spurious errors.
        match target.filter(|target| is_whole || matches!(target.action, Action::Change(Rows::One(..)))) {
            Some(target) => {
                let edit = self.table_edit(table, target, entry, assignments);
                self.changes.edits.extend(self.changes.mistakes.keep(edit));
            }
            None => {
                for Assignment { operation, span, .. } in assignments {
                    if let Operation::Keep(_, mistake) = operation {
                        self.changes.mistakes.add(mistake.at(&span));
                    }
                }
            }
        }
    }

    fn table_edit(
        &self,
        table: &'static Table,
        Target { tower, action, name_warning }: Target,
        Entry { source, span, conditions, was, .. }: Entry<'_>,
        mut assignments: Vec<Assignment>,
    ) -> Result<TableEdit, Mistake> {
        if table.rows == RowKind::Cells {
            assignments.sort_by_key(|assignment| rank_in_a_cell(assignment.column));
        }
        let mut was = was.filter(|_| !matches!(action, Action::Add));
        let mut edit = TableEdit { name_warning, ..TableEdit::new(table, tower, action, source, span) };
        if let Some(was) = was.as_mut().filter(|_| edit.is_from_a_sheet()) {
            let unedited = assignments.extract_if(.., |assignment| is_unedited(assignment, was)).collect();
            was.unedited = unedited;
        }
        edit.was = was;
        edit.has_where = conditions.is_some();
        edit.conditions = conditions.unwrap_or_default();
        if matches!(edit.action, Action::Remove(_)) {
            edit.conditions.extend(Mistakes::all(assignments.iter().map(|each| self.condition(table, each)))?);
        } else {
            edit.assignments = assignments;
        }
        require_one_meaning(&edit, self.game, self.format).at(&edit.span).map(|()| edit)
    }

    /// A removal's keys only select.
    fn condition(&self, table: &Table, assignment: &Assignment) -> Result<Condition, Mistake> {
        let Assignment { column, written, key_span, span, .. } = assignment;
        if assignment.is_relative() {
            let cause = "`+=` and `-=` cannot be used in a removal, where values only select the rows";
            return Err(Mistake::of(Code::Conflict, cause, "give the value itself").at(span));
        }
        Condition::parse(table, self.game, (column.name, key_span.clone()), (written, span.clone()))
    }

    /// The name of a champion's field in messages, such as `left of ORLA`.
    fn cell_name(&self, table: &Table, target: Option<&Target>, column: &Column) -> Option<String> {
        let (RowKind::Champions, Action::Change(Rows::One(index, _))) = (&table.rows, &target?.action) else {
            return None;
        };
        Some(format!("{} of {}", column.name, self.game.names().champion(*index)))
    }

    fn assignment(
        &self,
        table: &Table,
        key: &Written<'_>,
        value: &Written<'_>,
        warnings: &mut Vec<String>,
    ) -> Result<Assignment, Mistake> {
        let column = table.column(key.text, self.game.edition()).at(&key.span)?;
        if column.kind == ColumnKind::Name && !column.is_editable() {
            let help = format!("give a new one as `{RENAME}`");
            return Err(Mistake::of(Code::UnknownName, "`name` only selects the row to edit", help).at(&key.span));
        }
        let operation = self.operation(column, value.text, warnings).at(&value.span)?;
        let (key_span, span) = (key.span.clone(), value.span.clone());
        Ok(Assignment { column, operation, written: value.text.to_owned(), key_span, span })
    }

    fn operation(&self, column: &Column, text: &str, warnings: &mut Vec<String>) -> Result<Operation, Mistake> {
        Ok(match column.kind {
            _ if !column.is_editable() => Operation::Confirm,
            ColumnKind::Name => Operation::Rename(printable_name(text)?),
            ColumnKind::Portrait => Operation::SetPortrait(PortraitSource::File(self.picture(text)?)),
            // A name such as `+=2 (0x1D)` is no amount.
            _ if column.holds_an_object() && text.ends_with(')') => {
                Operation::Set(column.parse(self.game, text, warnings)?)
            }
            _ if let Some(amount) = amount(text).transpose() => {
                column.require_number().and(amount).map(Operation::Add)?
            }
            _ => match (column.parse(self.game, text, warnings), number(text)) {
                (Err(mistake), Some(number)) if column.is_in_record() => Operation::Keep(number, Box::new(mistake)),
                (parsed, _) => Operation::Set(parsed?),
            },
        })
    }

    fn picture(&self, file_name: &str) -> Result<Vec<u8>, Mistake> {
        self.pictures.get(file_name).cloned().ok_or_else(|| {
            let help = message!["name it in a TOML file, or with ", Term::Set];
            Mistake::of(Code::Missing, format!("the picture {} was not supplied", quote(file_name)), help)
        })
    }
}

/// Whether a sheet's cell still holds the value that its row's `was` records.
fn is_unedited(assignment: &Assignment, was: &Was) -> bool {
    let recorded = was.other_values.iter().chain(&was.description).find(|each| each.column == assignment.column);
    recorded.and_then(Condition::number).is_some_and(|number| assignment.number() == Some(number))
}
