//! The tables of switches, triggers, entrances, the gems' cells, and the cells that are fixed in code.

use super::cell::TableValue;
use super::cell::View::{People, Programs};
use super::column::{Access, Column, ColumnKind};
use super::keys::{SLOT_KEYS, TOWER, word_key};
use super::model::{FormColumns, RowKind, Store, Table};
use super::row::{Record, Row};
use crate::game::quest::{Control, FIXED_CELL_NAMES, Gem, Mechanism, Quest, QuestTable, Way};
use crate::game::world::{CELL_BYTES, Cell, FLOORS, Position};
use crate::release::TowerName;

/// The file of an extraction that has these tables.
pub const QUEST_TOML: &str = "quest.toml";
/// The column with the tower in which an entrance ends.
pub(super) const LEADS_TO: &str = "leads_to";

/// The columns of a table of switches or triggers.
macro_rules! mechanism_columns {
    ($control:expr) => {
        &[
            Column::new("action", ColumnKind::Action($control), Access::Byte(0)),
            Column::byte("parameter", 1),
            Column::byte("x", 2),
            Column::byte("y", 3),
            Column::derived_text("effect", |row| effect(row, $control)).only_in(&[People, Programs]),
            Column::derived_text("used_at", |row| used_at(row, $control)).only_in(&[People, Programs]),
        ]
    };
}

pub static SWITCHES: Table =
    table(["switches", "switch"], SLOT_KEYS, QuestTable::Switches, mechanism_columns!(Control::Switch));

pub static TRIGGERS: Table =
    table(["triggers", "trigger"], SLOT_KEYS, QuestTable::Triggers, mechanism_columns!(Control::Trigger));

pub static ENTRANCES: Table = table(
    ["entrances", "entrance"],
    &[TOWER, word_key("way", &Way::NAMES)],
    QuestTable::Entrances,
    &[
        Column::derived_text(LEADS_TO, leads_to).only_in(&[People, Programs]).for_people(title_of_destination),
        Column::byte("floor", 4).within(0, FLOORS as i64 - 1).fixed_if(why_floor_is_fixed),
        Column::byte("x", 0),
        Column::byte("y", 1),
        Column::byte("x2", 2),
        Column::byte("y2", 3),
    ],
);

pub static GEMS: Table = table(
    ["gems", "gem"],
    &[TOWER, word_key("gem", &Gem::NAMES)],
    QuestTable::Gems,
    &[Column::byte("x", 0), Column::byte("y", 1), Column::byte("x2", 2), Column::byte("y2", 3)],
);

pub static FIXED_CELL_TABLE: Table = table(
    ["fixed_cells", "fixed_cell"],
    &[word_key("name", &FIXED_CELL_NAMES)],
    QuestTable::FixedCells,
    &[Column::byte("x", 0), Column::byte("y", 1)],
);

const fn table(
    [name, row_name]: [&'static str; 2],
    keys: &'static [Column],
    table: QuestTable,
    columns: &'static [Column],
) -> Table {
    let (rows, store, toml_file) = (RowKind::Numbered(keys), Store::Quest(table), Some(QUEST_TOML));
    Table { name, row_name, rows, store, columns, has_sheet: false, toml_file, form: FormColumns::All }
}

/// The cells of its tower that set a switch or a trigger off.
fn users(row: &Row<'_>, control: Control) -> Vec<Position> {
    let Some((tower, quest)) = row.tower.zip(Quest::of(row.game).ok()) else { return Vec::new() };
    let is_a_user = |cell: Cell| {
        cell.slot() == row.number && quest.mechanism_of(tower.number, cell).is_some_and(|it| it.control == control)
    };
    let indexes = (0..tower.map.room()).map(|number| number * CELL_BYTES);
    let used = indexes.filter(|index| tower.map.cell_at(*index).is_some_and(is_a_user));
    used.filter_map(|index| tower.map.position(index)).collect()
}

fn used_at(row: &Row<'_>, control: Control) -> TableValue {
    TableValue::Text(match &users(row, control)[..] {
        [] => None,
        [only] => Some(only.to_string()),
        [first, others @ ..] => Some(format!("{first}, and {} more", others.len())),
    })
}

fn effect(row: &Row<'_>, control: Control) -> TableValue {
    let (Record::Bytes([code, parameter, x, y, ..]), Some(tower), Ok(quest)) =
        (row.record, row.tower, Quest::of(row.game))
    else {
        return TableValue::NONE;
    };
    if control == Control::Switch && row.number == 0 {
        return TableValue::of_text("is never read");
    }
    let users = users(row, control);
    let floor = users.first().map(|first| first.floor).filter(|floor| users.iter().all(|user| user.floor == *floor));
    let mechanism = Mechanism::from_bytes(control, row.number, [code, parameter, x, y], row.game.edition());
    TableValue::of_text(quest.effect(tower, &mechanism, floor))
}

fn destination(row: &Row<'_>) -> Option<&'static TowerName> {
    row.game.edition().towers().get(Way::ALL[row.number].destination(row.tower?.number))
}

fn leads_to(row: &Row<'_>) -> TableValue {
    TableValue::Text(destination(row).map(|tower| tower.id.to_owned()))
}

fn title_of_destination(row: &Row<'_>) -> TableValue {
    TableValue::Text(destination(row).map(|tower| tower.title.to_owned()))
}

fn why_floor_is_fixed(row: &Row<'_>) -> Option<&'static str> {
    (Way::ALL[row.number] == Way::In).then_some("a tower is always entered on floor 0")
}
