//! What the user should know about a sheet of monsters or items as a whole.

use std::collections::HashSet;
use std::ops::Range;

use crate::diagnostic::{Code, Term, Wording, message};
use crate::edit::changes::{Changes, TableEdit};
use crate::game::{ColumnKind, Condition, Row, Table};
use crate::text::{Mistake, plural};

#[derive(Default)]
pub struct SheetReport {
    /// The tower and the known slot of each row that the sheet has a line for.
    mentioned: HashSet<(usize, usize)>,
    /// How many of the copy's rows differ from the sheet in cells that were not edited.
    changed: usize,
    /// The unedited lines that match no row, each with its tower and all its values.
    unmatched: Vec<(Option<usize>, Vec<Condition>, Range<usize>)>,
}

impl SheetReport {
    /// Notes that a line is for `row`, as the user knew it.
    pub fn found(&mut self, edit: &TableEdit, row: &Row<'_>) {
        self.mentioned.extend(edit.tower.map(|tower| (tower, row.number)));
        // Hit points follow from a level, and a team's number from the other teams.
        let cells = edit.was.iter().flat_map(|was| &was.unedited);
        let mut cells =
            cells.filter(|cell| cell.column.why_fixed(row).is_none() && cell.column.kind != ColumnKind::Team);
        self.changed += usize::from(cells.any(|cell| !cell.repeats(row)));
    }

    pub fn not_found(&mut self, edit: &TableEdit) {
        let values = edit.was.iter().flat_map(|was| was.description.iter().chain(&was.other_values));
        self.unmatched.push((edit.tower, values.cloned().collect(), edit.span.clone()));
    }

    /// `rows` are all those of the sheet's table, as the user knew them.
    pub fn finish(self, table: &Table, rows: &[Row<'_>], wording: Wording, changes: &mut Changes) {
        let is_missing =
            |row: &&Row<'_>| row.tower.is_some_and(|tower| !self.mentioned.contains(&(tower.number, row.number)));
        let missing = Vec::from_iter(rows.iter().filter(is_missing));
        for (tower, values, span) in &self.unmatched {
            let fits = |row: &&&Row<'_>| values.iter().all(|value| value.holds(row) || value.holds_as_listed(row));
            if let Some(row) = missing.iter().filter(|row| row.tower.map(|own| own.number) != *tower).find(fits) {
                let cause = format!("this row is {}, which cannot be moved to another tower", table.row_title(row));
                let help = "put its tower back and remove it; then add a row without a slot for the other tower";
                changes.mistakes.add(Mistake::of(Code::Conflict, cause, help).at(span));
            }
        }
        if let count @ 1.. = self.changed + self.unmatched.len() {
            let rows = plural(count, "row");
            changes.notes.warnings.push(wording.message(&message![
                format!("this copy has changed in {rows} since the sheet was extracted, "),
                "and only the cells that you edited are applied; ",
                Term::DiffAsEdits,
                " carries all of one copy's changes to another"
            ]));
        }
        if let ([first, others @ ..], true) = (&missing[..], changes.is_a_whole_sheet && !self.mentioned.is_empty()) {
            let more = if others.is_empty() { String::new() } else { format!(" or {} more", others.len()) };
            changes.notes.warnings.push(format!(
                "the sheet has no row for {} ({}){more}, and deleting a row removes nothing; to remove one, keep \
                 its row, add a column `remove`, and write `yes` in it",
                table.row_title(first),
                first.in_words()
            ));
        }
    }
}
