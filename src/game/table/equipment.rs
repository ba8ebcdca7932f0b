//! The tables with one row per object: definitions, weapons, body armour, gloves and shields.

use super::cell::TableValue;
use super::cell::View::{People, Programs, Sheet};
use super::column::{Access, Column, ColumnKind};
use super::model::{FormColumns, RowKind, Store, Table};
use super::row::{Record, Row};
use crate::game::objects;
use crate::release::Resource;

/// The file of an extraction that has the tables of objects.
pub const TABLES_TOML: &str = "tables.toml";
static ARMOUR: &[Column] = &[Column::byte("armour", 0)];

pub static OBJECT_TABLE: Table = Table {
    name: "objects",
    row_name: "object",
    rows: RowKind::Objects(objects::ALL),
    store: Store::Bytes(Resource::ObjectDefinitions),
    columns: &[
        Column::byte("icon", 0),
        Column::byte("colour", 1),
        Column::new("word_1", ColumnKind::Word, Access::Byte(2)).only_in(&[People, Sheet]),
        Column::new("word_2", ColumnKind::Word, Access::Byte(3)).only_in(&[People, Sheet]),
        Column::derived("words", words).only_in(&[Programs]),
    ],
    has_sheet: false,
    toml_file: None,
    form: FormColumns::None,
};

pub static WEAPONS: Table = Table {
    name: "weapons",
    row_name: "weapon",
    rows: RowKind::Objects(objects::WEAPONS),
    store: Store::Bytes(Resource::Weapons),
    columns: &[
        Column::byte("range", 0),
        Column::byte("fixed", 1),
        Column::byte("attack", 2),
        Column::byte("defence", 3),
    ],
    has_sheet: false,
    toml_file: Some(TABLES_TOML),
    form: FormColumns::All,
};

pub static BODY_ARMOUR: Table = Table {
    name: "body",
    row_name: "body",
    rows: RowKind::Objects(objects::BODY_ARMOUR),
    store: Store::ArmourCode("list of body armour"),
    columns: ARMOUR,
    has_sheet: false,
    toml_file: Some(TABLES_TOML),
    form: FormColumns::All,
};

pub static GLOVES: Table = Table {
    name: "gloves",
    row_name: "gloves",
    rows: RowKind::Objects(objects::GLOVES),
    store: Store::ArmourCode("list of gloves"),
    columns: ARMOUR,
    has_sheet: false,
    toml_file: Some(TABLES_TOML),
    form: FormColumns::All,
};

pub static SHIELDS: Table = Table {
    name: "shields",
    row_name: "shield",
    rows: RowKind::Objects(objects::SHIELDS),
    store: Store::Bytes(Resource::Shields),
    columns: ARMOUR,
    has_sheet: false,
    toml_file: Some(TABLES_TOML),
    form: FormColumns::All,
};

fn words(row: &Row<'_>) -> TableValue {
    match row.record {
        Record::Bytes([_, _, first, second, ..]) => TableValue::Numbers(vec![first.into(), second.into()]),
        _ => TableValue::NONE,
    }
}
