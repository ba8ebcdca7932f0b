//! The exported entries for a few changed cells, in words. More than a few are clearer as a grid.

use crate::diff::changed_cells;
use crate::extract::export::{Objects, assignment, entry, key_lines};
use crate::game::{CELLS, Column, Game, Row, View};

const FEW_CELLS: usize = 12;

/// An entry for each changed cell of a tower. `None` if there are many, or if the floors differ.
pub fn entries(old: &Game, new: &Game, tower: usize) -> Option<String> {
    let [before, after] = [old, new].map(|game| &game.world().towers[tower]);
    let changed = changed_cells([old, new], [before, after]);
    let is_few = before.map.floors() == after.map.floors() && !old.is_save() && changed.len() <= FEW_CELLS;
    is_few.then(|| changed.iter().map(|[from, to]| of_cell(*from, to)).collect())
}

/// Gives each field that differs, or the raw bytes if the words do not cover every changed bit.
fn of_cell(mut row: Row<'_>, wanted: &Row<'_>) -> String {
    let edition = wanted.game.edition();
    let keys = key_lines(&CELLS, wanted, wanted.game.names());
    let line = |column: &Column| assignment(column, wanted, Objects::ByShortestName);
    let mut lines = Vec::new();
    for column in CELLS.stored_columns(edition) {
        if column.number(&row) != column.number(wanted) {
            column.store(&mut row.record, column.number(wanted));
            lines.push(line(column));
        }
    }
    if row.record != wanted.record {
        let raw = CELLS
            .columns_in(View::Programs, edition)
            .into_iter()
            .filter(|column| column.is_in_record() && !column.is_stored());
        lines = raw.map(line).collect();
    }
    entry(CELLS.row_name, [keys, lines].concat())
}
