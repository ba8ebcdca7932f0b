//! The tables of the towers, their monsters and their items.

use super::cell::TableValue;
use super::cell::View::{People, Programs, Sheet};
use super::column::ColumnKind::{Corner, Form, Named, Number, PlacedObject, Team, Teammate};
use super::column::{Access, Column};
use super::model::{FormColumns, RowKind, Store, Table};
use super::row::{Record, Row};
use crate::game::Monster;
use crate::game::quest::Stages;
use crate::game::world::{BEHAVIOURS, Creature, Position, Tower};
use crate::release::MONSTER_SLOTS;

/// The column that puts a monster in the team of the monster in another slot.
pub const JOINS: &str = "joins";
/// The column with the stage of the route that first reaches a monster or an item.
pub const STAGE: &str = "stage";
/// The column with a monster's place in its team.
pub const FOLLOWER: &str = "follower";

pub static TOWERS: Table = Table {
    name: "towers",
    row_name: "tower",
    rows: RowKind::Towers,
    store: Store::Towers,
    columns: &[
        Column::derived_text("name", |row| of_tower(row, |tower| TableValue::of_text(tower.name.title))),
        Column::derived("floors", |row| count(row, |tower| tower.map.floors().len())),
        Column::derived("creatures", |row| count(row, |tower| tower.creatures().count())),
        Column::derived("min_level", |row| of_tower(row, |tower| TableValue::of_number(tower.levels().min()))),
        Column::derived("max_level", |row| of_tower(row, |tower| TableValue::of_number(tower.levels().max()))),
        Column::derived("piles", |row| count(row, Tower::piles)),
        Column::derived("list_bytes", |row| count(row, |tower| tower.list_length)),
        Column::derived_text("sizes", |row| of_tower(row, sizes)),
        Column::derived_text("state", |row| of_tower(row, state)),
    ],
    has_sheet: true,
    toml_file: None,
    form: FormColumns::None,
};

/// Reads and writes part of a monster's or an item's record. `$set` stores `$number` in `$record`.
macro_rules! access {
    ($variant:ident, $get:expr, |$record:ident, $number:ident| $set:expr) => {
        Access::Record {
            get: $get,
            set: |record, $number| {
                if let Record::$variant($record) = record {
                    $set
                }
            },
        }
    };
}

/// A column that is one byte of a monster's or an item's record.
macro_rules! member {
    ($name:literal, $kind:expr, $variant:ident.$member:ident) => {{
        let get = |row: &Row<'_>| if let Record::$variant(it) = row.record { Some(it.$member.into()) } else { None };
        Column::new($name, $kind, access!($variant, get, |record, number| record.$member = byte(number)))
    }};
}

/// A column of an item's position, which is empty for an item that is on no floor.
macro_rules! item_position {
    ($name:literal, $member:ident) => {{
        let get = |row: &Row<'_>| Some(row.record.item()?.position?.$member.into());
        let access = access!(Item, get, |item, number| item.position.get_or_insert_default().$member = byte(number));
        Column::new($name, Number, access)
    }};
}

pub static MONSTERS: Table = Table {
    name: "monsters",
    row_name: "monster",
    rows: RowKind::Slots {
        adding_columns: &["x", "y", JOINS],
        keyed_by_position: false,
        identified_by: &["form", "floor", "x", "y"],
        told_apart_by: &["level", "type", FOLLOWER],
    },
    store: Store::Monsters,
    columns: &[
        Column::derived_text("creature", creature).fixed_if(|_| Some("to change the creature, set `form`")),
        member!("type", Named(&BEHAVIOURS), Monster.kind).within(0, 15),
        member!("floor", Number, Monster.floor).what_or_where().within(0, 15),
        Column::new("type_and_floor", Number, TYPE_AND_FLOOR).what_or_where().only_in(&[Programs]),
        member!("x", Number, Monster.x)
            .what_or_where()
            .for_people(|row| TableValue::of_number(standing_place(row).map(|at| at.x))),
        member!("y", Number, Monster.y)
            .what_or_where()
            .for_people(|row| TableValue::of_number(standing_place(row).map(|at| at.y))),
        member!("level", Number, Monster.level),
        Column::new("hp", Number, HIT_POINTS).within(0, 0xFFFF).fixed_if(why_no_hit_points),
        member!("form", Form, Monster.form).what_or_where(),
        member!("team", Team, Monster.team).for_people(team_slots),
        Column::derived("leader", |row| team(row).first().map_or(TableValue::NONE, |slot| TableValue::of_count(*slot)))
            .only_in(&[Programs]),
        Column::derived(FOLLOWER, place_in_team).only_in(&[]),
        Column::new("carries", PlacedObject { is_optional: true }, CARRIES)
            .for_people(|row| TableValue::Text(carries(row).map(|code| row.game.names().object_label(code))))
            .fixed_if(why_drops_are_fixed),
        Column::derived_text("carries_name", |row| object_name(row, carries(row))).only_in(&[Programs]),
        Column::derived(STAGE, |row| stage(row, |stages| &stages.monsters)).only_in(&[People, Programs]),
        Column::new(JOINS, Teammate, Access::Elsewhere(|_| TableValue::NONE))
            .within(0, MONSTER_SLOTS as i64 - 1)
            .only_in(&[]),
    ],
    has_sheet: true,
    toml_file: None,
    form: FormColumns::These(&["level", "hp", "form", "type", "carries"]),
};

pub static ITEMS: Table = Table {
    name: "items",
    row_name: "item",
    rows: RowKind::Slots {
        adding_columns: &["floor", "x", "y", "object", "code"],
        keyed_by_position: true,
        identified_by: &["object", "floor", "x", "y"],
        told_apart_by: &["count", "corner"],
    },
    store: Store::Items,
    columns: &[
        item_position!("floor", floor).within(0, 15).what_or_where(),
        item_position!("x", x),
        item_position!("y", y),
        member!("corner", Corner, Item.corner).what_or_where().within(0, 3),
        Column::derived_text("lies", |row| TableValue::Text(row.spot().map(str::to_owned)))
            .only_in(&[People, Programs]),
        member!("object", PlacedObject { is_optional: false }, Item.code).what_or_where().only_in(&[Sheet]),
        member!("code", PlacedObject { is_optional: false }, Item.code).what_or_where().only_in(&[People, Programs]),
        Column::derived_text("name", |row| object_name(row, row.record.item().map(|item| item.code)))
            .only_in(&[People, Programs]),
        member!("count", Number, Item.count).within(1, 0xFF),
        Column::derived(STAGE, |row| stage(row, |stages| &stages.items)).only_in(&[People, Programs]),
    ],
    has_sheet: true,
    toml_file: None,
    form: FormColumns::These(&["object", "count", "corner"]),
};

/// The byte in which a packed record stores both the type and the floor.
const TYPE_AND_FLOOR: Access = access!(Monster, packed_type_and_floor, |monster, number| {
    let packed = Monster { type_and_floor: byte(number), ..Monster::default() };
    (monster.kind, monster.floor) = (packed.kind(), packed.floor());
});
const HIT_POINTS: Access = access!(Monster, hit_points, |monster, hp| monster.hp = hp.map(|hp| hp as u16));
const CARRIES: Access =
    access!(Monster, |row| carries(row).map(i64::from), |monster, code| monster.carried = code.map(|code| code as u8));

fn byte(number: Option<i64>) -> u8 {
    number.unwrap_or(0) as u8
}

fn packed_type_and_floor(row: &Row<'_>) -> Option<i64> {
    Some(row.record.monster()?.packed().type_and_floor.into())
}

fn hit_points(row: &Row<'_>) -> Option<i64> {
    row.record.monster()?.hit_points(row.game).map(i64::from)
}

fn of_tower(row: &Row<'_>, cell: fn(&Tower) -> TableValue) -> TableValue {
    row.tower.map_or(TableValue::NONE, cell)
}

fn count(row: &Row<'_>, count: fn(&Tower) -> usize) -> TableValue {
    row.tower.map(count).map_or(TableValue::NONE, TableValue::of_count)
}

fn stage(row: &Row<'_>, of_table: fn(&Stages) -> &Vec<Vec<Option<usize>>>) -> TableValue {
    let stage = || *of_table(row.game.stages.get()?).get(row.tower?.number)?.get(row.number)?;
    stage().map_or(TableValue::NONE, TableValue::of_count)
}

fn sizes(tower: &Tower) -> TableValue {
    TableValue::of_text(Vec::from_iter(tower.map.floors().iter().map(|floor| floor.size())).join(" "))
}

fn state(tower: &Tower) -> TableValue {
    match tower {
        Tower { is_ruined: true, .. } => TableValue::of_text("ruined"),
        Tower { is_current: true, .. } => TableValue::of_text("current"),
        _ => TableValue::NONE,
    }
}

fn creature(row: &Row<'_>) -> TableValue {
    let creature = row.record.monster().and_then(|monster| Creature::of(monster.form, row.game.edition()));
    TableValue::Text(creature.map(|creature| creature.name.to_owned()))
}

fn standing_place(row: &Row<'_>) -> Option<Position> {
    row.tower?.standing_place(&row.record.monster()?)
}

fn team(row: &Row<'_>) -> Vec<usize> {
    row.tower.zip(row.record.monster()).map(|(tower, monster)| tower.team_of(&monster)).unwrap_or_default()
}

/// 1 to 3 for a follower, and 0 for a leader or a monster on its own.
fn place_in_team(row: &Row<'_>) -> TableValue {
    let member = row.record.monster().filter(|monster| monster.team_number().is_some());
    TableValue::of_count(member.map_or(0, |monster| monster.place_in_team()))
}

fn team_slots(row: &Row<'_>) -> TableValue {
    let slots = Vec::from_iter(team(row).iter().map(usize::to_string));
    TableValue::Text((!slots.is_empty()).then(|| slots.join("+")))
}

fn carries(row: &Row<'_>) -> Option<u8> {
    row.record.monster()?.carries(row.game.edition())
}

fn object_name(row: &Row<'_>, code: Option<u8>) -> TableValue {
    TableValue::Text(code.and_then(|code| row.game.names().object(code)).map(str::to_owned))
}

fn why_no_hit_points(row: &Row<'_>) -> Option<&'static str> {
    let is_live = row.tower.is_some_and(|tower| tower.is_current);
    (!is_live).then_some("hit points are set from the level when the party enters the tower")
}

fn why_drops_are_fixed(row: &Row<'_>) -> Option<&'static str> {
    let can_carry = row.game.edition().has_carried_objects();
    (!can_carry).then_some("in this edition only Zendik and Entropy drop an object; place the object as an item")
}
