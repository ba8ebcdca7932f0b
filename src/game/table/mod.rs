//! The table model. Champions, equipment, monsters, items, cells and switches are each a [`Table`] of typed [`Column`]s.
//!
//! A table is declared once, and that declaration drives `show`, `extract`, every kind of edit, `diff` and the forms.
//! To add one, declare it and put it in [`TABLES`].

mod cell;
mod cells;
mod champions;
mod column;
mod condition;
mod equipment;
mod identity;
mod keys;
mod list;
mod listing;
mod model;
mod quest;
mod row;
mod spelling;
#[cfg(test)]
#[path = "../../../tests/unit/new_table.rs"]
mod tests;
mod towers;

pub use cell::{Heading, TableRow, TableValue, View};
pub(crate) use cells::{CELLS, KIND, rank_in_a_cell};
pub(crate) use champions::{CHAMPION_TABLE, FIELDS, champion_field, champion_fields};
pub(crate) use column::{Column, ColumnKind};
pub(crate) use condition::{Condition, OR};
pub(crate) use equipment::{OBJECT_TABLE, TABLES_TOML};
pub(crate) use identity::{list_checksum, rows_described};
pub(crate) use keys::{PORTRAIT, RENAME, SLOT};
pub(crate) use list::{TABLES, tables_in_file_order};
pub(crate) use listing::RowFilter;
pub(crate) use model::{FormColumns, RowKind, Store, Table};
pub(crate) use quest::{QUEST_TOML, SWITCHES, TRIGGERS};
pub(crate) use row::{Record, Row};
pub(crate) use spelling::field_in_words;
pub(crate) use towers::{FOLLOWER, ITEMS, JOINS, MONSTERS, STAGE, TOWERS};
