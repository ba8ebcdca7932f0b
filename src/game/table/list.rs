//! The list of every table.

use super::cells::{CELLS, SOCKETS};
use super::champions::CHAMPION_TABLE;
use super::equipment::{BODY_ARMOUR, GLOVES, OBJECT_TABLE, SHIELDS, WEAPONS};
use super::model::{Store, Table};
use super::quest::{ENTRANCES, FIXED_CELL_TABLE, GEMS, SWITCHES, TRIGGERS};
use super::towers::{ITEMS, MONSTERS, TOWERS};
use crate::release::Resource;

/// Every table, in the order in which lists of them are shown.
pub static TABLES: &[&Table] = &[
    &CHAMPION_TABLE,
    &OBJECT_TABLE,
    &WEAPONS,
    &BODY_ARMOUR,
    &GLOVES,
    &SHIELDS,
    &TOWERS,
    &MONSTERS,
    &ITEMS,
    &CELLS,
    &SWITCHES,
    &TRIGGERS,
    &ENTRANCES,
    &SOCKETS,
    &GEMS,
    &FIXED_CELL_TABLE,
    #[cfg(test)]
    &super::tests::RANKS,
];

/// Every table, in the order in which edits and diffs process them.
pub fn tables_in_file_order() -> Vec<&'static Table> {
    let mut tables = TABLES.to_vec();
    tables.sort_by_key(|table| table.store);
    tables
}

impl Resource {
    /// Whether every byte of the resource belongs to some table's column.
    pub(crate) fn has_columns(self) -> bool {
        matches!(self, Self::Stats | Self::Pockets | Self::Monsters)
            || TABLES.iter().any(|table| table.store == Store::Bytes(self))
    }
}
