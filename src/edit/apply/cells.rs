//! Edits of single cells.

use super::row_rules::RowRules;
use super::rows::{Editing, Rows};
use crate::game::Row;
use crate::game::world::World;
use crate::text::Mistake;

pub struct Cells;

impl RowRules for Cells {
    /// A ruined tower's cells are those of its game, and not the save's own.
    fn is_in_bulk_edits(&self, row: &Row<'_>) -> bool {
        row.tower.is_some_and(|tower| tower.has_own_map())
    }

    fn change<'a>(&self, editing: &mut Editing<'_, 'a>, row: Row<'a>) -> Result<(), Mistake> {
        let row = editing.assign(row, |_| true)?;
        editing.rows.put(row);
        Ok(())
    }

    fn finish(&self, rows: &Rows<'_>, world: &mut World) -> Option<Vec<usize>> {
        let map = &mut world.towers[rows.tower?.number].map;
        rows.present().filter_map(|row| row.record.cell()).for_each(|(position, cell)| map.set_cell(position, cell));
        None
    }
}
