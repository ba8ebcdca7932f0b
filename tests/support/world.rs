//! Towers as `docs/formats.md` describes them, read with none of wych's code; and a model of edits to them.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::Value;
use wych::edit::{Diff, check};
use wych::game::Game;
use wych::release::{Edition, Resource};

use super::editing::{Editing, game_json};
use super::mods::round_trip;
use super::read;
use crate::support::damage::DEMO_SAVE;

pub const TOWER_BYTES: usize = 0x1402;
/// The form that drops the Chromatic Key.
const ENTROPY: u8 = 0x6B;
/// Where a retail save has its towers, and its first player.
pub const SAVED_TOWERS: usize = 0x416;
pub const PLAYER: usize = 0x352;

/// Floor, x and y.
pub type Place = [usize; 3];

pub fn word(bytes: &[u8], offset: usize) -> usize {
    u16::from_be_bytes([bytes[offset], bytes[offset + 1]]).into()
}

/// The offset of a cell's flags, from the start of its tower.
pub fn flags_offset(tower: &[u8], [floor, x, y]: Place) -> usize {
    0x38 + word(tower, 0x10 + 2 * floor) + 2 * (y * usize::from(tower[floor]) + x) + 1
}

/// Every cell whose flags are as `is_wanted` asks.
pub fn cells(tower: &[u8], is_wanted: impl Fn(u8) -> bool) -> BTreeSet<Place> {
    let of_floor = |floor: usize| {
        (0..tower[floor].into()).flat_map(move |x| (0..tower[8 + floor].into()).map(move |y| [floor, x, y]))
    };
    (0..8).flat_map(of_floor).filter(|place| is_wanted(tower[flags_offset(tower, *place)])).collect()
}

/// Each pile's first word, with its codes and counts.
pub fn piles(tower: &[u8]) -> Vec<(usize, Vec<[u8; 2]>)> {
    let mut list = &tower[0x1002..][..word(tower, 0x1000)];
    let mut piles = Vec::new();
    while !list.is_empty() {
        let (pile, rest) = list.split_at(5 + 2 * usize::from(list[2]));
        piles.push((word(pile, 0), pile[3..].as_chunks().0.to_vec()));
        list = rest;
    }
    piles
}

pub fn demo_save() -> Game {
    read(DEMO_SAVE.to_vec()).with_game(Arc::new(Game::demo())).unwrap()
}

/// One edit. Each `Index` picks among what the copy has at the time.
#[derive(Clone, Debug)]
pub enum Step {
    Raise { tower: Index, levels: u8 },
    AddMonster { tower: Index, cell: Index, level: u8 },
    MoveMonster { monster: Index, cell: Index },
    Join { monster: Index, other: Index },
    RemoveMonster { monster: Index },
    Carry { monster: Index, code: u8 },
    Place { tower: Index, cell: Index, code: u8, count: u8 },
    MoveItem { item: Index, cell: Index },
    RemoveItem { item: Index },
    RenameChampion { index: usize, name: String },
    RenameObject { code: u8, name: String },
}

pub fn steps() -> impl Strategy<Value = Vec<Step>> {
    let pick = any::<Index>;
    let step = prop_oneof![
        (pick(), 1..4_u8).prop_map(|(tower, levels)| Step::Raise { tower, levels }),
        (pick(), pick(), 0..40_u8).prop_map(|(tower, cell, level)| Step::AddMonster { tower, cell, level }),
        (pick(), pick()).prop_map(|(monster, cell)| Step::MoveMonster { monster, cell }),
        (pick(), pick()).prop_map(|(monster, other)| Step::Join { monster, other }),
        pick().prop_map(|monster| Step::RemoveMonster { monster }),
        (pick(), 0..0x6E_u8).prop_map(|(monster, code)| Step::Carry { monster, code }),
        (pick(), pick(), 1..0x6E_u8, 1..99_u8).prop_map(|(tower, cell, code, count)| Step::Place {
            tower,
            cell,
            code,
            count
        }),
        (pick(), pick()).prop_map(|(item, cell)| Step::MoveItem { item, cell }),
        pick().prop_map(|item| Step::RemoveItem { item }),
        (0..16_usize, "[A-Z]{1,10} [A-Z]{1,9}").prop_map(|(index, name)| Step::RenameChampion { index, name }),
        (16..0x6E_u8, "(PLATE|MOON|[A-Z]{1,9})( MAIL| [A-Z]{1,7})?")
            .prop_map(|(code, name)| Step::RenameObject { code, name }),
    ];
    prop::collection::vec(step, 1..14)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Monster {
    pub tower: String,
    /// Where it stands, with its team if it has one.
    pub place: Place,
    pub level: usize,
    pub form: usize,
    pub kind: usize,
    pub carries: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item {
    pub tower: String,
    pub place: Place,
    pub code: usize,
    pub count: usize,
}

/// All that the edits can change, as wych lists it.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub monsters: Vec<Monster>,
    pub items: Vec<Item>,
    pub champions: Vec<Value>,
    pub objects: Vec<Value>,
}

fn number(row: &Value, key: &str) -> usize {
    row[key].as_u64().unwrap() as usize
}

fn place(row: &Value) -> Place {
    [number(row, "floor"), number(row, "x") & 0x7F, number(row, "y")]
}

/// A table's rows. An object in a socket is left out, since it is part of its cell.
fn rows<'a>(json: &'a Value, table: &str) -> Vec<&'a Value> {
    json[table].as_array().into_iter().flatten().filter(|row| row["lies"] != "socket").collect()
}

fn leader_of<'a>(json: &'a Value, row: &'a Value) -> &'a Value {
    rows(json, "monsters")
        .into_iter()
        .find(|other| other["tower"] == row["tower"] && other["slot"] == row["leader"])
        .unwrap_or(row)
}

impl Listed {
    pub fn of(json: &Value) -> Self {
        let tower = |row: &Value| row["tower"].as_str().unwrap().to_owned();
        let monster = |row: &Value| Monster {
            tower: tower(row),
            place: place(leader_of(json, row)),
            level: number(row, "level"),
            form: number(row, "form"),
            kind: number(row, "type"),
            carries: row["carries"].as_u64().map(|code| code as usize),
        };
        let item = |row: &Value| Item {
            tower: tower(row),
            place: place(row),
            code: number(row, "code"),
            count: number(row, "count"),
        };
        Self {
            monsters: rows(json, "monsters").into_iter().map(monster).collect(),
            items: rows(json, "items").into_iter().map(item).collect(),
            champions: rows(json, "champions").into_iter().map(|row| row["whole_name"].clone()).collect(),
            objects: rows(json, "objects").into_iter().map(|row| row["name"].clone()).collect(),
        }
    }

    pub fn sorted(mut self) -> Self {
        self.items.sort();
        self
    }
}

fn tower_bytes<'a>(game: &'a Game, json: &Value, id: &str) -> &'a [u8] {
    let number = rows(json, "towers").into_iter().position(|tower| tower["id"] == id).unwrap();
    &game.bytes()[game.layout().table(Resource::Towers).unwrap().start + number * TOWER_BYTES..]
}

/// Whether the row is a coloured key, a crystal or a gem, or is in a team that drops one. Steps leave such rows alone.
fn route_may_need(json: &Value, row: &Value) -> bool {
    let is_needed = |code: &Value| matches!(code.as_u64(), Some(0x50..=0x56 | 0x60..=0x67));
    let drops_one = |monster: &&Value| is_needed(&monster["carries"]) || monster["form"] == ENTROPY;
    let is_in_the_team = |monster: &Value| leader_of(json, monster) == leader_of(json, row);
    is_needed(&row["code"]) || rows(json, "monsters").into_iter().filter(drops_one).any(is_in_the_team)
}

/// The phrase for a step, with what it should make of `listed`; `None` if it has nothing to work on.
fn planned(step: &Step, game: &Game, json: &Value, listed: &mut Listed) -> Option<String> {
    let tower_id = |tower: &Index| tower.get(&rows(json, "towers"))["id"].as_str().unwrap().to_owned();
    let free_cell = |id: &str, cell: &Index| {
        let floor = cells(tower_bytes(game, json, id), |flags| flags & 0x87 == 0);
        let is_free =
            |place: &Place| listed.monsters.iter().all(|monster| (&*monster.tower, monster.place) != (id, *place));
        *cell.get(&floor.into_iter().filter(is_free).collect::<Vec<_>>())
    };
    let at = |[floor, x, y]: Place| format!("floor={floor},x={x},y={y}");
    let picked = |table: &str, index: &Index| {
        let number = (!rows(json, table).is_empty()).then(|| index.index(rows(json, table).len()))?;
        let row = rows(json, table)[number];
        let phrase = format!("{table}:tower={},slot={}", row["tower"].as_str().unwrap(), row["slot"]);
        (!route_may_need(json, row)).then_some((number, row, phrase))
    };
    let creature = |index: &Index| picked("monsters", index).filter(|(_, row, _)| number(row, "form") < 0x80);
    Some(match step {
        Step::Raise { tower, levels } => {
            let id = tower_id(tower);
            for monster in listed.monsters.iter_mut().filter(|monster| monster.tower == id && monster.form < 0x80) {
                monster.level += usize::from(*levels);
            }
            format!("monsters:tower={id},level+={levels}")
        }
        Step::AddMonster { tower, cell, level } => {
            let id = tower_id(tower);
            let place = free_cell(&id, cell);
            let number = tower.index(rows(json, "towers").len());
            let is_before =
                |monster: &&Monster| rows(json, "towers")[..=number].iter().any(|tower| tower["id"] == monster.tower);
            let slot = listed.monsters.iter().filter(is_before).count();
            let monster =
                Monster { tower: id.clone(), place, level: (*level).into(), form: 0x68, kind: 1, carries: None };
            listed.monsters.insert(slot, monster);
            format!("monster:tower={id},{},level={level},form=crab,type=1{}", at(place), hit_points(game, json, &id))
        }
        Step::MoveMonster { monster, cell } => {
            let (_, row, _) = creature(monster)?;
            let leader = leader_of(json, row);
            let id = leader["tower"].as_str().unwrap();
            let place = free_cell(id, cell);
            for (other, monster) in rows(json, "monsters").into_iter().zip(&mut listed.monsters) {
                if leader_of(json, other) == leader {
                    monster.place = place;
                }
            }
            format!("monster:tower={id},slot={},{}", leader["slot"], at(place))
        }
        Step::Join { monster, other } => {
            let (number, row, phrase) = creature(monster)?;
            let neighbours: Vec<&Value> =
                rows(json, "monsters").into_iter().filter(|other| other["tower"] == row["tower"]).collect();
            let other = other.get(&neighbours);
            listed.monsters[number].place = place(leader_of(json, other));
            format!("{phrase},joins={}", other["slot"])
        }
        Step::RemoveMonster { monster } => {
            let (number, _, phrase) = picked("monsters", monster)?;
            listed.monsters.remove(number);
            format!("{phrase},remove=true")
        }
        Step::Carry { monster, code } => {
            let (number, _, phrase) = creature(monster)?;
            listed.monsters[number].carries = (*code != 0).then_some((*code).into());
            format!("{phrase},carries={code}")
        }
        Step::Place { tower, cell, code, count } => {
            let id = tower_id(tower);
            let place = free_cell(&id, cell);
            listed.items.push(Item { tower: id.clone(), place, code: (*code).into(), count: (*count).into() });
            format!("item:tower={id},{},object={code},count={count}", at(place))
        }
        Step::MoveItem { item, cell } => {
            let (number, row, phrase) = picked("items", item)?;
            let place = free_cell(row["tower"].as_str().unwrap(), cell);
            listed.items[number].place = place;
            format!("{phrase},{}", at(place))
        }
        Step::RemoveItem { item } => {
            let (number, _, phrase) = picked("items", item)?;
            listed.items.remove(number);
            format!("{phrase},remove=true")
        }
        Step::RenameChampion { index, name } => {
            let first = |whole: &str| whole.split(' ').next().unwrap().to_owned();
            let former = json["champions"][index]["name"].as_str()?;
            let remains = &mut listed.objects[0x40 + index];
            if remains.as_str() == Some(&format!("{former} (RIP)")) {
                *remains = format!("{} (RIP)", first(name)).into();
            }
            listed.champions[*index] = name.clone().into();
            format!("{index}:rename={name}")
        }
        Step::RenameObject { code, name } => {
            *listed.objects.get_mut(usize::from(*code))? = name.clone().into();
            format!("{code}:rename={name}")
        }
    })
}

/// A live monster needs them said, if the save has no game.
fn hit_points(game: &Game, json: &Value, tower: &str) -> &'static str {
    if game.executable().is_save() && json["party"]["tower"] == tower { ",hp=99" } else { "" }
}

/// Applies the steps one by one, and holds each accepted one against the model. Returns the result, and how many those were.
pub fn edits_read_back(original: &Game, steps: &[Step]) -> (Game, usize) {
    let mut editing = Editing::new(original);
    let mut accepted = 0;
    for step in steps {
        let game = editing.game().clone();
        let json = game_json(&game);
        let mut expected = Listed::of(&json);
        let Some(phrase) = planned(step, &game, &json, &mut expected) else { continue };
        if editing.set(&phrase).is_err() {
            assert!(editing.bytes() == game.bytes(), "{phrase} was refused, but left a trace");
            continue;
        }
        accepted += 1;
        let edited = editing.game();
        assert_eq!(Listed::of(&game_json(edited)).sorted(), expected.sorted(), "{phrase}");
        let errors: Vec<_> =
            check(edited, Some(&game)).into_iter().filter(|problem| problem.is_new && problem.is_error()).collect();
        assert_eq!(errors, [], "{phrase}");
    }
    let edited = editing.game().clone();
    nothing_else_changed(original, &edited);
    if edited.is_save() {
        cells_are_marked(&edited);
    }
    round_trip(original, &edited);
    (edited, accepted)
}

fn nothing_else_changed(original: &Game, edited: &Game) {
    use Resource::*;
    let layout = original.layout();
    let lists = [
        Monsters,
        MonsterCounts,
        CarriedObjects,
        LiveMonsters,
        LiveTeams,
        Words,
        OtherWords,
        ObjectText,
        ObjectTextAddress,
    ];
    let lists: Vec<_> = lists.into_iter().filter_map(|resource| layout.table(resource)).collect();
    let towers = layout.table(Towers).unwrap();
    let definitions = layout.table(ObjectDefinitions).unwrap_or_default();
    for (offset, (old, new)) in
        original.bytes().iter().zip(edited.bytes()).enumerate().filter(|(_, (old, new))| old != new)
    {
        let is_in_towers = towers.contains(&offset) && {
            let inside = (offset - towers.start) % TOWER_BYTES;
            inside >= 0x1000 || original.is_save() && inside > 0x38 && inside % 2 == 1 && (old ^ new) & 0x3F == 0
        };
        let is_a_word = definitions.contains(&offset) && (offset - definitions.start) % 4 >= 2;
        assert!(
            is_in_towers || is_a_word || lists.iter().any(|list| list.contains(&offset)),
            "{offset:#x} has changed"
        );
    }
    for tower in edited.bytes()[towers].chunks(TOWER_BYTES) {
        let heads: Vec<usize> = piles(tower).into_iter().map(|(head, _)| head).collect();
        assert_eq!(heads.len(), BTreeSet::from_iter(&heads).len(), "a corner has two piles");
    }
    if original.edition() == Edition::Retail && !original.is_save() {
        assert_eq!(Diff::between(original, edited).other.iter().filter(|other| other.region == "other").count(), 0);
    }
}

/// In the current tower, every pile and every creature is marked in its cell.
fn cells_are_marked(save: &Game) {
    let json = game_json(save);
    let id = json["party"]["tower"].as_str().unwrap();
    let tower = tower_bytes(save, &json, id);
    let listed = Listed::of(&json);
    for item in listed.items.iter().filter(|item| item.tower == id) {
        assert!(tower[flags_offset(tower, item.place)] & 0x40 != 0, "{item:?}");
    }
    for monster in listed.monsters.iter().filter(|monster| monster.tower == id && monster.form < 0x80) {
        assert!(tower[flags_offset(tower, monster.place)] & 0x80 != 0, "{monster:?}");
    }
}
