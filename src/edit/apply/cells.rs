//! Edits of single cells.

use super::row_rules::RowRules;
use super::rows::{Editing, Rows};
use crate::game::Row;
use crate::game::world::World;
use crate::text::Mistake;

pub const SWITCH_ZERO: &str = "the game never reads switch 0, so that switch does nothing; use a slot from 1 to 15";

pub struct Cells;

impl RowRules for Cells {
    /// A ruined tower's cells are those of its game, and not the save's own.
    fn is_in_bulk_edits(&self, row: &Row<'_>) -> bool {
        row.tower.is_some_and(|tower| tower.has_own_map())
    }

    fn change<'a>(&self, editing: &mut Editing<'_, 'a>, row: Row<'a>) -> Result<(), Mistake> {
        let is_a_dummy = |row: &Row<'_>| row.record.cell().is_some_and(|(_, cell)| cell.is_a_dummy_switch());
        let was_a_dummy = is_a_dummy(&row);
        let row = editing.assign(row, |_| true)?;
        if is_a_dummy(&row) && !was_a_dummy {
            editing.pending.warn_once(SWITCH_ZERO.to_owned());
        }
        editing.rows.put(row);
        Ok(())
    }

    fn finish(&self, rows: &Rows<'_>, world: &mut World) -> Option<Vec<usize>> {
        let map = &mut world.towers[rows.tower?.number].map;
        rows.present().filter_map(|row| row.record.cell()).for_each(|(position, cell)| map.set_cell(position, cell));
        None
    }
}
