//! What a table is: its rows, its columns, and where a copy stores it.

use std::ops::{Range, RangeInclusive};

use super::column::Column;
use super::keys::{CELL_KEYS, CHAMPION_KEYS, OBJECT_KEYS, SLOT_KEYS, TOWER_KEYS};
use super::row::{Record, Row};
use crate::diagnostic::{Code, Diagnose, message};
use crate::game::quest::{FIXED_CELLS, QuestTable};
use crate::game::world::{CELL_BYTES, CellKind, Map, PACKED_COLUMNS, Tower, packed_byte};
use crate::game::{Game, Unavailable};
use crate::release::{Edition, LIST_OFFSET, RELEASES, Resource, Symbol};
use crate::text::{Mistake, choose, fold};

/// The declaration of one table.
#[derive(Debug)]
pub struct Table {
    /// The name of the whole list: `weapons`.
    pub name: &'static str,
    /// The name of one row, which is also its heading in TOML: `weapon`.
    pub row_name: &'static str,
    pub rows: RowKind,
    pub store: Store,
    /// The table's own columns, which follow the key columns of its row kind.
    pub columns: &'static [Column],
    /// Whether an extraction has the table as a CSV file.
    pub has_sheet: bool,
    /// The TOML file of an extraction that has the table, if one does.
    pub toml_file: Option<&'static str>,
    pub form: FormColumns,
}

/// What a table has a row for, which decides how an edit names a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RowKind {
    Champions,
    Objects(RangeInclusive<u8>),
    Towers,
    /// The cells of each tower, by floor, x and y.
    Cells,
    /// A fixed set of rows, which the last of these keys tells apart. A key before it names the tower.
    Numbered(&'static [Column]),
    /// The slots of each tower.
    Slots {
        /// An entry without a slot adds a row if it sets any of these columns.
        adding_columns: &'static [&'static str],
        /// Whether moving a row changes its slot, so that a list of changes names the row by its place on the map.
        keyed_by_position: bool,
        /// The column that says what a row is, followed by those that say where it is.
        identified_by: &'static [&'static str],
        /// The columns that tell rows of one kind in one cell apart.
        told_apart_by: &'static [&'static str],
    },
}

/// Where a table's values are stored. Edits and diffs process the tables in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Store {
    Champions,
    /// Rows of equal size, one after the other.
    Bytes(Resource),
    /// An object's armour, which the game computes in code, so that changing it needs new code. The string is the
    /// table's title in messages.
    ArmourCode(&'static str),
    Monsters,
    Towers,
    Items,
    Cells,
    /// The cells that are sockets.
    Sockets,
    Quest(QuestTable),
}

/// The inputs of a row's form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormColumns {
    /// The table has no form.
    None,
    /// The name, and every stored column.
    All,
    These(&'static [&'static str]),
}

impl Store {
    /// The parts of a file that together say whether the values are stock.
    pub fn resources(self) -> Vec<Resource> {
        match self {
            Self::Champions => vec![Resource::Stats, Resource::Pockets],
            Self::Monsters => vec![Resource::Monsters, Resource::MonsterCounts],
            Self::Quest(QuestTable::Entrances) => vec![Resource::Entrances, Resource::Returns, Resource::ReturnFloors],
            Self::Quest(QuestTable::Gems) => vec![Resource::TanGem, Resource::BluishGem],
            Self::Quest(QuestTable::FixedCells) => FIXED_CELLS.into(),
            _ => self.resource().into_iter().collect(),
        }
    }

    /// The part of a file that holds the values. `None` if code computes them.
    pub fn resource(self) -> Option<Resource> {
        match self {
            Self::Champions => Some(Resource::Stats),
            Self::Bytes(resource) => Some(resource),
            Self::ArmourCode(_) => None,
            Self::Monsters => Some(Resource::Monsters),
            Self::Towers | Self::Items | Self::Cells | Self::Sockets => Some(Resource::Towers),
            Self::Quest(table) => Some(table.resource()),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::ArmourCode(title) => title,
            _ => self.resource().map_or("", Resource::title),
        }
    }
}

/// The columns.
impl Table {
    /// The key columns of the table's row kind.
    pub fn key_columns(&self) -> &'static [Column] {
        match self.rows {
            RowKind::Champions => CHAMPION_KEYS,
            RowKind::Objects(_) => OBJECT_KEYS,
            RowKind::Towers => TOWER_KEYS,
            RowKind::Cells => CELL_KEYS,
            RowKind::Numbered(keys) => keys,
            RowKind::Slots { .. } => SLOT_KEYS,
        }
    }

    /// Every column of every edition.
    pub fn all_columns(&self) -> impl Iterator<Item = &'static Column> + Clone + use<> {
        self.key_columns().iter().chain(self.columns)
    }

    /// The columns that together cover each byte of this edition's record exactly once.
    pub fn stored_columns(&self, edition: Edition) -> impl Iterator<Item = &'static Column> + Clone + use<> {
        self.columns.iter().filter(move |column| column.is_stored() && column.is_in(edition))
    }

    /// The column that a user means, in any letter case and with any punctuation.
    pub fn column(&self, written: &str, edition: Edition) -> Result<&'static Column, Mistake> {
        let wanted = fold(written);
        match self.all_columns().find(|column| column.name == written || fold(column.name) == wanted) {
            Some(column) if column.is_in(edition) => Ok(column),
            Some(column) => {
                let cause = format!("the records of {} have no `{}`", edition.title(), column.name);
                Err(Mistake::of(Code::NotInCopy, cause, "leave it out"))
            }
            None => self.own_column(written, edition),
        }
    }

    /// Looks a name up among the table's own record columns, suggesting one if it is misspelt.
    pub(super) fn own_column(&self, written: &str, edition: Edition) -> Result<&'static Column, Mistake> {
        let noun = if self.rows == RowKind::Champions { "field".into() } else { format!("{} field", self.row_name) };
        let is_offered = |column: &&Column| column.is_in_record() && !column.views.is_empty() && column.is_in(edition);
        let unknown =
            choose(&noun, written, self.columns.iter().filter(is_offered).map(|column| (column.name, column)));
        unknown.map_err(|unknown| {
            if !self.has_slots() {
                return unknown;
            }
            let others = self.all_columns().filter(|column| column.is_editable() && !column.is_in_record());
            let keys = Vec::from_iter(
                ["tower", "slot", "was", "where", "remove"].into_iter().chain(others.map(|column| column.name)),
            );
            let as_key = crate::text::unknown("key", written, &keys);
            let unknown = unknown.or_help(|help| message![help, "; or ", keys.join(", ")]);
            Mistake::best_guess(&[&unknown, &as_key], &unknown)
        })
    }

    /// Whether the table's rows lie one after the other, with a name for each byte, unless the table is in code.
    pub fn has_plain_rows(&self) -> bool {
        match self.store {
            Store::Champions | Store::Bytes(_) | Store::ArmourCode(_) | Store::Monsters => true,
            Store::Quest(table) => [QuestTable::Switches, QuestTable::Triggers].contains(&table),
            Store::Towers | Store::Items | Store::Cells | Store::Sockets => false,
        }
    }

    /// The name of each byte of a row, in a table whose rows lie one after the other.
    pub fn byte_names(&self) -> Vec<&'static str> {
        if self.store == Store::Monsters {
            return PACKED_COLUMNS.into();
        }
        self.columns.iter().filter(|column| column.is_stored()).map(|column| column.name).collect()
    }
}

/// The rows.
impl Table {
    /// Whether edits can add and remove rows.
    pub fn has_slots(&self) -> bool {
        matches!(self.rows, RowKind::Slots { .. })
    }

    pub fn rows_are_keyed_by_position(&self) -> bool {
        matches!(self.rows, RowKind::Slots { keyed_by_position: true, .. })
    }

    pub fn is_in_towers(&self) -> bool {
        self.rows == RowKind::Towers || self.key_columns()[0].name == "tower"
    }

    /// Whether the table's rows mean nothing in another edition, whose towers are different.
    pub fn belongs_to_one_edition(&self) -> bool {
        !matches!(self.rows, RowKind::Champions | RowKind::Objects(_))
    }

    /// Whether the table has a row for this object.
    pub fn has_object(&self, code: u8) -> bool {
        matches!(&self.rows, RowKind::Objects(codes) if codes.contains(&code))
    }

    /// The [number](Row::number) of the first row.
    pub fn first_number(&self) -> usize {
        if let RowKind::Objects(codes) = &self.rows { (*codes.start()).into() } else { 0 }
    }

    /// Whether this file itself holds the table.
    pub fn is_in(&self, game: &Game) -> bool {
        let is_in_layout = |resource| game.layout().table(resource).is_some();
        self.store.resource().map_or(game.identity().has_known_code(), is_in_layout)
    }

    /// Fails if the table is unavailable. A save borrows its executable's object tables, but never its towers.
    pub fn require(&self, game: &Game) -> Result<(), Unavailable> {
        let executable = game.executable();
        match (self.store, self.store.resource()) {
            (Store::Bytes(_) | Store::Quest(_), Some(resource)) => game.table_place(resource).map(drop),
            (_, Some(resource)) => game.world_holding(resource).map(drop),
            (store, None) if executable.is_save() => Err(Unavailable::NeedsGame { what: store.title() }),
            (store, None) if !self.is_in(executable) => Err(Unavailable::UnknownCode { what: store.title() }),
            (_, None) => Ok(()),
        }
    }

    /// Refuses to edit the towers of a file that does not hold them.
    pub fn require_own(&self, game: &Game) -> Result<(), Mistake> {
        self.require(game).map_err(|why| {
            Mistake::of(
                Code::NotInCopy,
                format!("this file does not hold the {}", self.name),
                why.diagnostic().sentence(),
            )
        })
    }

    /// Whether the table is known to be as its release has it. That is never so in a save.
    pub fn is_stock(&self, game: &Game) -> bool {
        let is_stock = |resource: Resource| {
            let Some(place) = game.layout().table(resource) else { return true };
            let checksum = Some(crc32fast::hash(&game.bytes()[place]));
            let releases = game.identity().release.map_or(RELEASES, std::slice::from_ref);
            releases.iter().any(|release| release.stock_crc32(resource) == checksum)
        };
        let has_stock_code = self.store.resource().is_some() || game.rule_mod().changed_pieces().next().is_none();
        !game.is_save() && has_stock_code && self.store.resources().into_iter().all(is_stock)
    }

    /// The groups within which rows are numbered: each tower, or a single `None` for a table not divided by tower.
    pub fn groups<'a>(&self, game: &'a Game) -> Vec<Option<&'a Tower>> {
        if self.is_in_towers() { game.world().towers.iter().map(Some).collect() } else { vec![None] }
    }

    /// The rows of one [group](Self::groups). If the table is unavailable, the rows hold zeros.
    pub fn rows_of<'a>(&self, game: &'a Game, tower: Option<&'a Tower>) -> Vec<Row<'a>> {
        let numbers = match self.store {
            Store::Cells | Store::Sockets => tower.map(|tower| tower.map.room()),
            Store::Quest(table) => Some(table.numbers()),
            _ => None,
        };
        if let Some(numbers) = numbers {
            return (0..numbers).filter_map(|number| self.row(game, tower, number)).collect();
        }
        let codes = if let RowKind::Objects(codes) = &self.rows { codes.clone().collect() } else { Vec::new() };
        let records: Vec<Record> = match (self.store, tower) {
            (Store::Champions, _) => game.champions().map(Record::Champion).into(),
            (Store::Bytes(resource), _) => {
                let mut rows = game.table(resource).unwrap_or_default().chunks(self.byte_names().len());
                codes.iter().map(|_| Record::of_bytes(rows.next().unwrap_or_default())).collect()
            }
            (Store::ArmourCode(_), _) => {
                codes.iter().map(|code| Record::of_bytes(&[game.rule_mod().piece(*code, game.edition())])).collect()
            }
            (Store::Monsters, Some(tower)) => tower.monsters.iter().copied().map(Record::Monster).collect(),
            (Store::Items, Some(tower)) => tower.items.iter().copied().map(Record::Item).collect(),
            (Store::Towers, Some(_)) => vec![Record::of_bytes(&[])],
            _ => Vec::new(),
        };
        let numbered = records.into_iter().zip(self.first_number()..);
        numbered.map(|(record, number)| Row { game, tower, number, record }).collect()
    }

    /// One row of a [group](Self::groups), if there is one with this number.
    pub fn row<'a>(&self, game: &'a Game, tower: Option<&'a Tower>, number: usize) -> Option<Row<'a>> {
        let record = match self.store {
            Store::Cells | Store::Sockets => {
                let (map, index) = (&tower?.map, number * CELL_BYTES);
                let cell =
                    map.cell_at(index).filter(|cell| self.store == Store::Cells || cell.kind() == CellKind::Socket)?;
                Record::Cell(map.position(index)?, cell)
            }
            Store::Quest(table) => {
                let executable = game.executable();
                let offsets = table.offsets(executable.layout(), tower.map_or(0, |tower| tower.number), number)?;
                Record::of_bytes(&Vec::from_iter(offsets.into_iter().map(|offset| executable.bytes()[offset])))
            }
            _ => return self.rows_of(game, tower).into_iter().find(|row| row.number == number),
        };
        Some(Row { game, tower, number, record })
    }

    /// The rows of the tower with this number, or of the whole table if it is not divided by tower.
    pub fn rows_in<'a>(&self, game: &'a Game, tower: Option<usize>) -> Vec<Row<'a>> {
        self.rows_of(game, tower.and_then(|number| game.world().towers.get(number)))
    }

    /// The records after a tower's last row, which the file holds but the game does not read.
    pub fn unused_rows_of<'a>(&self, game: &'a Game, tower: Option<&'a Tower>) -> Vec<Row<'a>> {
        let Some(own) = tower.filter(|_| self.store == Store::Monsters) else { return Vec::new() };
        let numbered = own.unused_slots.iter().zip(own.monsters.len()..);
        numbered.map(|(monster, number)| Row { game, tower, number, record: Record::Monster(*monster) }).collect()
    }

    /// Every row, tower by tower.
    pub fn all_rows<'a>(&self, game: &'a Game) -> Vec<Row<'a>> {
        self.groups(game).into_iter().flat_map(|tower| self.rows_of(game, tower)).collect()
    }

    /// The file offsets of a cell, if the file itself holds it. Where a cell has no bytes of its own, this is the first
    /// byte of its record, its list or its routine.
    pub fn offsets(&self, row: &Row<'_>, column: &Column) -> Option<Range<usize>> {
        let Row { game, tower, number, .. } = *row;
        let layout = game.layout();
        let place = column.place(game.edition());
        let start = match self.store {
            _ if !self.is_in(game) || !column.is_in(game.edition()) => return None,
            Store::Champions => layout.champion(number).into_iter().flatten().nth(place.start)?,
            Store::Bytes(resource) => {
                layout.table(resource)?.start + (number - self.first_number()) * self.byte_names().len() + place.start
            }
            Store::ArmourCode(_) => layout.offset(layout.symbol(Symbol::Armour)?)?,
            Store::Monsters => {
                let in_record = packed_byte(column.name).filter(|_| !tower.is_some_and(|tower| tower.is_current));
                tower?.monster_offset(game, number) + in_record.unwrap_or(0)
            }
            Store::Towers => layout.tower_table(Resource::Towers, tower?.number)?.start,
            Store::Items => layout.tower_table(Resource::Towers, tower?.number)?.start + LIST_OFFSET,
            Store::Cells | Store::Sockets => {
                let start = layout.tower_table(Resource::Towers, tower?.number)?.start + Map::HEADER_BYTES;
                return Some(start + number * CELL_BYTES..start + (number + 1) * CELL_BYTES);
            }
            Store::Quest(table) => {
                *table.offsets(layout, tower.map_or(0, |tower| tower.number), number)?.get(place.start)?
            }
        };
        Some(start..start + place.len().max(1))
    }

    /// Every range of the file that holds a tower's rows, or data derived from them.
    pub fn places_in(&self, game: &Game, tower: &Tower) -> Vec<Range<usize>> {
        let layout = game.layout();
        let of_the_tower = |resource| layout.tower_table(resource, tower.number);
        let places = match self.store {
            Store::Monsters if tower.is_current => {
                [Resource::LiveMonsters, Resource::LiveTeams].map(|table| layout.table(table))
            }
            Store::Monsters => [Resource::Monsters, Resource::MonsterCounts].map(of_the_tower),
            Store::Items => {
                // A list that has overflowed runs on past its tower.
                let list = |place: Range<usize>| {
                    place.start + LIST_OFFSET..place.end.max(place.start + LIST_OFFSET + 2 + tower.list_length)
                };
                [of_the_tower(Resource::Towers).map(list), None]
            }
            _ => [None, None],
        };
        let carried = layout.table(Resource::CarriedObjects).filter(|_| self.store == Store::Monsters);
        places.into_iter().chain([carried]).flatten().collect()
    }

    /// A row's name for people: `Serpent Tower monster 3`.
    pub fn row_title(&self, row: &Row<'_>) -> String {
        match (&self.rows, row.tower) {
            (RowKind::Towers, Some(tower)) => tower.name.to_string(),
            (RowKind::Cells | RowKind::Numbered(_), tower) => self.keyed_name(row, tower.map(|tower| tower.name.title)),
            (_, Some(tower)) => tower.row_title(self.row_name, row.number),
            (RowKind::Champions, _) => row.game.names().champion(row.number),
            _ => row.game.names().object_label(row.number as u8),
        }
    }

    /// A row's name for programs, with its tower's id or its object's code: `serp monster 3`.
    pub fn row_id(&self, row: &Row<'_>) -> String {
        match (&self.rows, row.tower) {
            (RowKind::Cells | RowKind::Numbered(_), tower) => self.keyed_name(row, tower.map(|tower| tower.name.id)),
            (_, Some(tower)) => format!("{} {} {}", tower.name.id, self.row_name, row.number),
            (RowKind::Champions, _) => row.game.names().champion(row.number),
            _ => row.game.names().object_and_code(row.number as u8),
        }
    }

    /// `Keep switch 3`, `Keep entrance in`, or `Keep cell (2, 5) on floor 1`.
    fn keyed_name(&self, row: &Row<'_>, tower: Option<&str>) -> String {
        let key = match (row.record.cell(), self.key_columns().last()) {
            (Some((position, _)), _) => position.to_string(),
            (None, key) => key.and_then(|key| key.cell(row).text()).unwrap_or_default(),
        };
        format!("{} {} {key}", tower.unwrap_or_default(), self.row_name.replace('_', " ")).trim_start().to_owned()
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Table {}
