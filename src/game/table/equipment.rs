//! The tables with one row per object: definitions, weapons, body armour, gloves and shields.

use std::ops::RangeInclusive;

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

pub static BODY_ARMOUR: Table = armour("body", "body", objects::BODY_ARMOUR, Store::ArmourCode("list of body armour"));
pub static GLOVES: Table = armour("gloves", "gloves", objects::GLOVES, Store::ArmourCode("list of gloves"));
pub static SHIELDS: Table = armour("shields", "shield", objects::SHIELDS, Store::Bytes(Resource::Shields));

const fn armour(name: &'static str, row_name: &'static str, codes: RangeInclusive<u8>, store: Store) -> Table {
    let (rows, toml_file) = (RowKind::Objects(codes), Some(TABLES_TOML));
    Table { name, row_name, rows, store, columns: ARMOUR, has_sheet: false, toml_file, form: FormColumns::All }
}

fn words(row: &Row<'_>) -> TableValue {
    match row.record {
        Record::Bytes([_, _, first, second, ..]) => TableValue::Numbers(vec![first.into(), second.into()]),
        _ => TableValue::NONE,
    }
}
