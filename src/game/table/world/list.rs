//! The descriptors of the towers, their monsters and their objects.

use super::ValueKind::{Corner, Form, Number, Object, OptionalObject, Team};
use super::{ValueKind, WorldColumn as Column, WorldRow, WorldTable};
use crate::game::table::View::{self, People, Programs, Sheet};
use crate::game::world::{CORNERS, Creature, Item, Position, Tower, TowerMonster};
use crate::game::{Game, Monster, TableValue};
use crate::release::Resource;

const EVERY: &[View] = &[People, Programs, Sheet];
const LISTS: &[View] = &[People, Programs];
const DATA: &[View] = &[Programs, Sheet];
const BYTE: ValueKind = Number(0, 0xFF);
const NIBBLE: ValueKind = Number(0, 0x0F);

pub static TOWERS: WorldTable<Tower> = WorldTable {
    name: "towers",
    row_name: "tower",
    resource: Resource::Towers,
    rows: std::slice::from_ref,
    columns: &[
        Column::of_text("id", EVERY, tower_id),
        Column::of_text("name", EVERY, |row| text(row.tower.name.title)),
        Column::derived("floors", EVERY, |row| count(row.tower.map.floors().len())),
        Column::derived("creatures", EVERY, |row| count(row.tower.creatures().count())),
        Column::derived("min_level", EVERY, |row| optional(levels(row.tower).min())),
        Column::derived("max_level", EVERY, |row| optional(levels(row.tower).max())),
        Column::derived("piles", EVERY, |row| count(row.tower.piles())),
        Column::derived("list_bytes", EVERY, |row| count(row.tower.list_length)),
        Column::of_text("sizes", EVERY, |row| {
            text(row.tower.map.floors().iter().map(|floor| floor.size()).collect::<Vec<_>>().join(" "))
        }),
        Column::of_text("state", EVERY, |row| match row.tower {
            Tower { is_ruined: true, .. } => text("ruined"),
            Tower { is_current: true, .. } => text("current"),
            _ => TableValue::NONE,
        }),
    ],
};

type MonsterColumn = Column<TowerMonster>;

pub static MONSTERS: WorldTable<TowerMonster> = WorldTable {
    name: "monsters",
    row_name: "monster",
    resource: Resource::Monsters,
    rows: |tower| &tower.monsters,
    columns: &[
        MonsterColumn::of_text("tower", EVERY, tower_id),
        MonsterColumn::derived("slot", EVERY, |row| count(row.slot)),
        MonsterColumn::of_text("creature", EVERY, |row| {
            Creature::of(row.record.form, row.game.edition()).map_or(TableValue::NONE, |creature| text(creature.name))
        }),
        MonsterColumn::derived("type", EVERY, |row| byte(row.record.kind))
            .editable(NIBBLE, |monster, value| monster.kind = low_byte(value)),
        MonsterColumn::derived("floor", EVERY, |row| byte(row.record.floor))
            .editable(NIBBLE, |monster, value| monster.floor = low_byte(value)),
        MonsterColumn::derived("type_and_floor", &[Programs], |row| byte(row.record.packed().type_and_floor)).editable(
            BYTE,
            |monster, value| {
                let packed = Monster { type_and_floor: low_byte(value), ..Monster::default() };
                monster.kind = packed.kind();
                monster.floor = packed.floor();
            },
        ),
        MonsterColumn::derived("x", DATA, |row| byte(row.record.x))
            .editable(BYTE, |monster, value| monster.x = low_byte(value)),
        MonsterColumn::derived("y", DATA, |row| byte(row.record.y))
            .editable(BYTE, |monster, value| monster.y = low_byte(value)),
        MonsterColumn::derived("x", &[People], |row| optional(standing_place(row).map(|place| place.x))),
        MonsterColumn::derived("y", &[People], |row| optional(standing_place(row).map(|place| place.y))),
        MonsterColumn::derived("level", EVERY, |row| byte(row.record.level))
            .editable(BYTE, |monster, value| monster.level = low_byte(value)),
        MonsterColumn::derived("hp", EVERY, |row| optional(row.record.hit_points(row.game))).editable_unless(
            is_packed,
            Number(0, 0xFFFF),
            |monster, value| monster.hp = value.map(|hp| hp as u16),
        ),
        MonsterColumn::derived("form", EVERY, |row| byte(row.record.form))
            .editable(Form, |monster, value| monster.form = low_byte(value)),
        MonsterColumn::derived("team", DATA, |row| byte(row.record.team))
            .editable(Team, |monster, value| monster.team = low_byte(value)),
        MonsterColumn::of_text("team", &[People], |row| {
            let slots: Vec<String> = row.tower.team_of(row.record).iter().map(usize::to_string).collect();
            TableValue::Text((!slots.is_empty()).then(|| slots.join("+")))
        }),
        MonsterColumn::derived("leader", &[Programs], |row| {
            row.tower.team_of(row.record).first().map_or(TableValue::NONE, |slot| count(*slot))
        }),
        MonsterColumn::derived("carries", DATA, |row| carries(row).map_or(TableValue::NONE, TableValue::Code))
            .editable_unless(has_fixed_drops, OptionalObject, |monster, value| {
                monster.carried = value.map(|code| code as u8)
            }),
        MonsterColumn::of_text("carries", &[People], |row| {
            TableValue::Text(carries(row).map(|code| row.game.names().object_label(code)))
        }),
        MonsterColumn::of_text("carries_name", &[Programs], |row| {
            carries(row).map_or(TableValue::NONE, |code| object_name(row, code))
        }),
    ],
};

type ItemColumn = Column<Item>;

pub static ITEMS: WorldTable<Item> = WorldTable {
    name: "items",
    row_name: "item",
    resource: Resource::Towers,
    rows: |tower| &tower.items,
    columns: &[
        ItemColumn::of_text("tower", EVERY, tower_id),
        ItemColumn::derived("slot", EVERY, |row| count(row.slot)),
        ItemColumn::derived("floor", EVERY, |row| optional(row.record.position.map(|place| place.floor)))
            .editable(NIBBLE, |item, value| item.position.get_or_insert_default().floor = low_byte(value)),
        ItemColumn::derived("x", EVERY, |row| optional(row.record.position.map(|place| place.x)))
            .editable(BYTE, |item, value| item.position.get_or_insert_default().x = low_byte(value)),
        ItemColumn::derived("y", EVERY, |row| optional(row.record.position.map(|place| place.y)))
            .editable(BYTE, |item, value| item.position.get_or_insert_default().y = low_byte(value)),
        ItemColumn::derived("corner", EVERY, |row| byte(row.record.corner))
            .editable(Corner, |item, value| item.corner = low_byte(value)),
        ItemColumn::of_text("lies", &[People], lies),
        ItemColumn::derived("object", &[Sheet], |row| TableValue::Code(row.record.code))
            .editable(Object, |item, value| item.code = low_byte(value)),
        ItemColumn::derived("code", LISTS, |row| TableValue::Code(row.record.code))
            .editable(Object, |item, value| item.code = low_byte(value)),
        ItemColumn::of_text("name", LISTS, |row| object_name(row, row.record.code)),
        ItemColumn::derived("count", EVERY, |row| byte(row.record.count))
            .editable(Number(1, 0xFF), |item, value| item.count = low_byte(value)),
    ],
};

fn is_packed(_: &Game, tower: &Tower) -> Option<&'static str> {
    (!tower.is_current).then_some("its level gives them when the party enters the tower")
}

fn has_fixed_drops(game: &Game, _: &Tower) -> Option<&'static str> {
    (!game.edition().has_carried_objects())
        .then_some("here only Zendik and Entropy drop an object, so place it as an item")
}

fn tower_id<R>(row: &WorldRow<'_, R>) -> TableValue {
    text(row.tower.name.id)
}

fn object_name<R>(row: &WorldRow<'_, R>, code: u8) -> TableValue {
    row.game.names().object(code).map_or(TableValue::NONE, text)
}

fn levels(tower: &Tower) -> impl Iterator<Item = u8> {
    tower.creatures().map(|(_, monster)| monster.level)
}

fn standing_place(row: &WorldRow<'_, TowerMonster>) -> Option<Position> {
    row.tower.standing_place(row.record)
}

fn carries(row: &WorldRow<'_, TowerMonster>) -> Option<u8> {
    row.record.carries(row.game.edition())
}

fn lies(row: &WorldRow<'_, Item>) -> TableValue {
    let corner = row.record.corner;
    let shelf = row.record.position.and_then(|position| row.tower.map.cell(position)?.shelf_corners());
    match shelf {
        Some([upper, _]) if corner == upper => text("upper shelf"),
        Some([_, lower]) if corner == lower => text("lower shelf"),
        _ => text(CORNERS[usize::from(corner)]),
    }
}

fn text(text: impl Into<String>) -> TableValue {
    TableValue::Text(Some(text.into()))
}

fn byte(byte: u8) -> TableValue {
    TableValue::Number(byte.into())
}

fn count(count: usize) -> TableValue {
    TableValue::Number(count as i64)
}

fn optional(number: Option<impl Into<i64>>) -> TableValue {
    number.map_or(TableValue::NONE, |number| TableValue::Number(number.into()))
}

fn low_byte(value: Option<i64>) -> u8 {
    value.unwrap_or(0) as u8
}
