//! The columns that every row of a kind has: the keys that identify it, and its name and portrait.

use super::cell::TableValue;
use super::column::{Access, Column, ColumnKind};
use super::row::{Record, Row};

/// The column that takes a new name. The column `name` only says which row is meant.
pub const RENAME: &str = "rename";
pub const PORTRAIT: &str = "portrait";
pub const INDEX: &str = "index";
pub const SLOT: &str = "slot";

pub static CHAMPION_KEYS: &[Column] = &[
    Column::derived(INDEX, number),
    Column::new("name", ColumnKind::Name, Access::Derived(whole_name)),
    Column::new(RENAME, ColumnKind::Name, Access::Elsewhere(name_to_edit)).only_in(&[]),
    Column::derived_text("profession", profession).only_in(&[]),
    Column::new(PORTRAIT, ColumnKind::Portrait, Access::Elsewhere(|_| TableValue::NONE)).only_in(&[]),
];

pub static OBJECT_KEYS: &[Column] = &[
    Column::derived("code", |row| TableValue::Code(row.number as u8)),
    Column::new("name", ColumnKind::Name, Access::Derived(object_name)),
    Column::new(RENAME, ColumnKind::Name, Access::Elsewhere(object_name)).only_in(&[]),
];

pub static TOWER_KEYS: &[Column] = &[Column::derived_text("id", tower_id)];

pub static SLOT_KEYS: &[Column] = &[TOWER, Column::derived(SLOT, number)];

pub static CELL_KEYS: &[Column] = &[
    TOWER,
    Column::derived("floor", |row| TableValue::of_number(row.record.cell().map(|(position, _)| position.floor))),
    Column::derived("x", |row| TableValue::of_number(row.record.cell().map(|(position, _)| position.x))),
    Column::derived("y", |row| TableValue::of_number(row.record.cell().map(|(position, _)| position.y))),
];

pub(super) const TOWER: Column = Column::derived_text("tower", tower_id)
    .for_people(|row| TableValue::Text(row.tower.map(|tower| tower.name.title.to_owned())));

/// A key that says in a word which row is meant. The words are in the order of the rows' numbers.
pub(super) const fn word_key(name: &'static str, words: &'static [&'static str]) -> Column {
    Column::new(name, ColumnKind::Words(words), Access::Derived(number))
}

fn number(row: &Row<'_>) -> TableValue {
    if row.is_in_a_socket() { TableValue::NONE } else { TableValue::of_count(row.number) }
}

fn whole_name(row: &Row<'_>) -> TableValue {
    TableValue::of_text(row.game.names().whole(row.number))
}

fn profession(row: &Row<'_>) -> TableValue {
    let Record::Champion(champion) = row.record else { return TableValue::NONE };
    TableValue::Text(row.game.profession(row.number as u8, &champion).map(|profession| profession.to_string()))
}

fn name_to_edit(row: &Row<'_>) -> TableValue {
    TableValue::Text(row.game.names().rename_text(row.number))
}

fn object_name(row: &Row<'_>) -> TableValue {
    TableValue::Text(row.game.names().object(row.number as u8).map(str::to_owned))
}

fn tower_id(row: &Row<'_>) -> TableValue {
    TableValue::Text(row.tower.map(|tower| tower.name.id.to_owned()))
}
