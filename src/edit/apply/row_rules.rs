//! The side effects of editing the rows of each kind of store.

use super::rows::{Editing, Pending, Rows};
use crate::diagnostic::Code;
use crate::edit::changes::TableEdit;
use crate::game::Row;
use crate::game::world::World;
use crate::text::Mistake;

/// The rules of one kind of store. A new table that is stored as plain bytes needs none of its own.
pub trait RowRules {
    /// Whether an entry for all rows applies to this one.
    fn is_in_bulk_edits(&self, _row: &Row<'_>) -> bool {
        true
    }

    /// Warns of anything that an entry for many rows cannot do to the ones that it has `selected` in one group.
    fn warn_of_selection(&self, _editing: &mut Editing<'_, '_>, _selected: &[Row<'_>]) {}

    /// Applies an entry's assignments to a row, and stores the row.
    fn change<'a>(&self, editing: &mut Editing<'_, 'a>, row: Row<'a>) -> Result<(), Mistake>;

    fn add(&self, _editing: &mut Editing<'_, '_>) -> Result<(), Mistake> {
        unreachable!("only an entry for a table with slots adds a row")
    }

    fn remove(&self, rows: &mut Rows<'_>, row: Row<'_>, _pending: &mut Pending<'_>) -> Result<(), Mistake> {
        rows.records[row.number] = None;
        Ok(())
    }

    /// Whether a removal without a slot removes only the last matching row.
    fn removes_only_the_last(&self, _edit: &TableEdit) -> bool {
        false
    }

    /// Writes the rows back to their tower. Returns each row's number during editing, in the new order.
    fn finish(&self, _rows: &Rows<'_>, _world: &mut World) -> Option<Vec<usize>> {
        None
    }
}

/// Refuses an entry that lacks any of these columns. `what` is the row that needs them.
pub fn require_columns(edit: &TableEdit, columns: &[&str], what: &str) -> Result<(), Mistake> {
    let Some(column) = columns.iter().find(|column| !edit.sets(column)) else { return Ok(()) };
    let help = format!("give it {}; or give the `slot` of an existing one to change", columns.join(", "));
    Err(Mistake::of(Code::Missing, format!("{what} needs `{column}`"), help))
}
