//! The tables of the towers' cells, and of the sockets among them.

use super::cell::TableValue;
use super::cell::View::{People, Programs, Sheet};
use super::column::ColumnKind::{Key, Number, SocketObject, Unknown, Words};
use super::column::{Access, Column, OF_ANOTHER_KIND};
use super::model::{FormColumns, RowKind, Store, Table};
use super::row::{Record, Row};
use crate::game::objects::{KEYS, SOCKET_OBJECTS};
use crate::game::quest::Quest;
use crate::game::world::CellKind::{Door, Socket, Stairs, Switch, Wooden};
use crate::game::world::{Cell, CellKind, Direction};

/// The column that decides which other columns a cell has.
pub const KIND: &str = "kind";
const KEY: &str = "key";

const NO_OR_YES: &[&str] = &["no", "yes"];
const PARTITIONS: &[&str] = &["none", "wall", "open door", "shut door"];

/// Reads and writes part of a cell. `$set` stores `$number` in `$cell`.
macro_rules! access {
    ($get:expr, |$cell:ident, $number:ident| $set:expr) => {
        Access::Record {
            get: |row| {
                let get: fn(Cell) -> Option<u8> = $get;
                get(row.record.cell()?.1).map(i64::from)
            },
            set: |record, number| {
                if let Record::Cell(_, $cell) = record {
                    let $number = number.unwrap_or(0) as u8;
                    $set
                }
            },
        }
    };
}

pub static CELLS: Table = Table {
    name: "cells",
    row_name: "cell",
    rows: RowKind::Cells,
    store: Store::Cells,
    columns: &[
        Column::new(KIND, Words(&CellKind::NAMES), KIND_OF_CELL).what_or_where().only_in(&[Programs, Sheet]),
        Column::derived_text("what", what).only_in(&[People]),
        words("side", &Direction::NAMES, 0x0030, CellKind::FEATURES),
        slot("switch", &[Switch]),
        slot("trigger", CellKind::PADS),
        Column::new("object", SocketObject, OBJECT_OF_SOCKET)
            .fixed_if(|row| unless(row, Socket))
            .only_in(&[Programs, Sheet]),
        words("empty", NO_OR_YES, 0x0400, &[Socket]),
        words("shut", NO_OR_YES, 0x0100, &[Door]),
        Column::new(KEY, Key, KEY_OF_DOOR).fixed_if(|row| unless(row, Door)).only_in(&[Programs, Sheet]),
        words("locked", NO_OR_YES, 0x0010, &[Door, Wooden]),
        words("opened_by", &["hand", "switch"], 0x0800, &[Door]),
        words("portcullis", NO_OR_YES, 0x0200, &[Door]),
        words("passage", &["north-south", "east-west"], 0x0400, &[Door]),
        words("leads", &["up", "down"], 0x0100, &[Stairs]),
        words("facing", &Direction::NAMES, 0x0600, &[Stairs]),
        words("north", PARTITIONS, 0x0300, &[Wooden]),
        words("east", PARTITIONS, 0x0C00, &[Wooden]),
        words("south", PARTITIONS, 0x3000, &[Wooden]),
        words("west", PARTITIONS, 0xC000, &[Wooden]),
        words("ceiling_hole", NO_OR_YES, 0x0400, CellKind::IN_THE_FLOOR),
        Column::new("concealed", Words(NO_OR_YES), CONCEALMENT).only_in(&[Programs, Sheet]),
        Column::new("detail", Unknown, DETAIL).only_in(&[Programs]),
        Column::new("flags", Unknown, FLAGS).only_in(&[Programs]),
        Column::derived_text("effect", effect).only_in(&[People, Programs]),
    ],
    has_sheet: true,
    toml_file: None,
    form: FormColumns::All,
};

pub static SOCKETS: Table = Table {
    name: "sockets",
    row_name: "socket",
    rows: RowKind::Cells,
    store: Store::Sockets,
    columns: &[
        Column::new("side", Words(&Direction::NAMES), Access::Derived(side)),
        Column::new("object", SocketObject, Access::Derived(|row| of_cell(row, Cell::socket_object))),
        Column::new("empty", Words(NO_OR_YES), Access::Derived(is_empty)),
        Column::derived_text("effect", effect),
    ],
    has_sheet: false,
    toml_file: None,
    form: FormColumns::None,
};

const KIND_OF_CELL: Access = access!(|cell| Some(cell.kind() as u8), |cell, kind| {
    *cell = CellKind::numbered(kind.into()).map_or(*cell, |kind| cell.with_kind(kind));
});
const OBJECT_OF_SOCKET: Access = access!(Cell::socket_object, |cell, object| {
    cell.detail = cell.detail & 7 | object.saturating_sub(*SOCKET_OBJECTS.start()) << 3;
});
/// A key toggles its door's lock, so a door that needs one has to be locked.
const KEY_OF_DOOR: Access = access!(|cell| (cell.kind() == Door).then(|| cell.key().unwrap_or(0)), |cell, key| {
    cell.detail = cell.detail & 0x0F | key.saturating_sub(KEYS.start() - 1) << 4;
    cell.flags = cell.flags & !Cell::IS_LOCKED | if key == 0 { 0 } else { Cell::IS_LOCKED };
});
const CONCEALMENT: Access =
    access!(|cell| Some((cell.flags & Cell::IS_CONCEALED != 0).into()), |cell, is_concealed| {
        cell.flags = cell.flags & !Cell::IS_CONCEALED | (is_concealed * Cell::IS_CONCEALED);
    });
const DETAIL: Access = access!(|cell| Some(cell.detail), |cell, detail| cell.detail = detail);
const FLAGS: Access = access!(|cell| Some(cell.flags), |cell, flags| cell.flags = flags);

/// The order in which an entry's values apply. The kind decides which fields a cell has, and a key also sets the lock.
pub fn rank_in_a_cell(column: &Column) -> usize {
    [KIND, KEY].into_iter().take_while(|name| *name != column.name).count()
}

const fn words(name: &'static str, words: &'static [&'static str], mask: u16, kinds: &'static [CellKind]) -> Column {
    Column::new(name, Words(words), Access::Bits { mask, kinds }).only_in(&[Programs, Sheet])
}

/// The slot of a cell's switch or trigger.
const fn slot(name: &'static str, kinds: &'static [CellKind]) -> Column {
    Column::new(name, Number, Access::Bits { mask: 0xF800, kinds }).within(0, 31).only_in(&[Programs, Sheet])
}

fn unless(row: &Row<'_>, kind: CellKind) -> Option<&'static str> {
    row.record.cell().filter(|(_, cell)| cell.kind() != kind).map(|_| OF_ANOTHER_KIND)
}

fn of_cell(row: &Row<'_>, value: fn(Cell) -> Option<u8>) -> TableValue {
    TableValue::of_number(row.record.cell().and_then(|(_, cell)| value(cell)))
}

fn side(row: &Row<'_>) -> TableValue {
    of_cell(row, |cell| cell.feature_side().map(|side| side as u8))
}

fn is_empty(row: &Row<'_>) -> TableValue {
    of_cell(row, |cell| Some(cell.socketed().is_none().into()))
}

fn what(row: &Row<'_>) -> TableValue {
    TableValue::of_text(row.in_words())
}

fn effect(row: &Row<'_>) -> TableValue {
    let effect = || {
        let (position, cell) = row.record.cell()?;
        Quest::of(row.game).ok()?.effect_of_cell(row.tower?, position, cell)
    };
    TableValue::Text(effect())
}
