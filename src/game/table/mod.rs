//! A table is described once, and that description drives its list, its JSON, its edits and its differences.
//!
//! The descriptions themselves are in [`TABLES`]. The champions have [`FIELDS`](crate::game::FIELDS) instead.

mod list;
mod rows;

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::Serialize;

use crate::game::{Bits, Game, Unavailable};
use crate::release::{Resource, Symbol};
pub(crate) use list::TABLES;
pub(crate) use rows::{FoundRow, Objects, Rows};

/// All that wych knows of one table.
#[derive(Debug)]
pub(crate) struct Descriptor {
    /// The name of the whole list: `weapons`.
    pub name: &'static str,
    /// The name of one row, and its heading in TOML: `weapon`.
    pub row_name: &'static str,
    /// Where its values are.
    pub store: Store,
    /// Which rows it has, and what they are called.
    pub rows: &'static dyn Rows,
    /// The columns that follow those that name a row.
    pub columns: &'static [Column],
    /// Whether an extraction's `tables.toml` holds it.
    pub is_extracted_as_edits: bool,
    /// What to tell someone who lists it from a save.
    pub note_for_saves: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Store {
    Table(Resource),
    /// The armour of an object, which the stock code works out, so that another value needs new code. With its title.
    Code(&'static str),
}

impl Store {
    pub fn title(self) -> &'static str {
        match self {
            Self::Table(resource) => resource.title(),
            Self::Code(title) => title,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Column {
    pub name: &'static str,
    content: Content,
    /// `None` for a column that both views show.
    only_in: Option<View>,
}

#[derive(Debug)]
enum Content {
    /// The row's next byte.
    Byte,
    /// Part of the byte that the next stored column holds.
    Part(Bits),
    /// Worked out from the copy and the row's bytes. It cannot be edited.
    Derived(fn(&Game, &[u8]) -> TableValue),
}

/// Whom a list is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    People,
    Programs,
}

/// One cell of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum TableValue {
    /// A number.
    Number(i64),
    /// An object's code, which people read in hexadecimal.
    Code(u8),
    /// Text, if there is any.
    Text(Option<String>),
    /// Several numbers.
    Numbers(Vec<i64>),
}

/// One row of a table: each column's name and cell.
pub type TableRow = IndexMap<&'static str, TableValue>;

impl Column {
    const fn byte(name: &'static str) -> Self {
        Self { name, content: Content::Byte, only_in: None }
    }

    const fn part(name: &'static str, bits: Bits) -> Self {
        Self { name, content: Content::Part(bits), only_in: None }
    }

    const fn derived(name: &'static str, value: fn(&Game, &[u8]) -> TableValue) -> Self {
        Self { name, content: Content::Derived(value), only_in: None }
    }

    const fn only_in(self, view: View) -> Self {
        Self { only_in: Some(view), ..self }
    }

    fn is_in(&self, view: View) -> bool {
        self.only_in.is_none_or(|only| only == view)
    }
}

impl Descriptor {
    /// Every table, in the order in which edits and differences go through them.
    pub fn in_order_of_edits() -> Vec<&'static Self> {
        let mut tables: Vec<&Self> = TABLES.iter().collect();
        tables.sort_by_key(|table| table.store);
        tables
    }

    /// The name of each byte of a row.
    pub fn stored_columns(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.columns.iter().filter(|column| matches!(column.content, Content::Byte)).map(|column| column.name)
    }

    /// Each column that can be edited: its name, its byte of the row, and its bits of that byte.
    pub fn editable_columns(&self) -> Vec<(&'static str, usize, Bits)> {
        let mut columns = Vec::new();
        let mut next_byte = 0;
        for column in self.columns {
            match column.content {
                Content::Derived(_) => {}
                Content::Part(bits) => columns.push((column.name, next_byte, bits)),
                Content::Byte => {
                    columns.push((column.name, next_byte, Bits::WHOLE));
                    next_byte += 1;
                }
            }
        }
        columns
    }

    /// Whether this file itself holds the table.
    pub fn is_in(&self, game: &Game) -> bool {
        match self.store {
            Store::Table(resource) => game.layout().table(resource).is_some(),
            Store::Code(_) => game.identity().has_known_code(),
        }
    }

    /// The file offset of a row, if this file itself holds the table and that row. For code, it is the routine's.
    pub fn row_offset(&self, game: &Game, row: usize) -> Option<usize> {
        if row >= self.rows.count(game) || !self.is_in(game) {
            return None;
        }
        let layout = game.layout();
        match self.store {
            Store::Table(resource) => {
                Some(layout.table(resource)?.start + self.rows.offset(game, row, self.stored_columns().count()))
            }
            Store::Code(_) => layout.offset(layout.symbol(Symbol::Armour)?),
        }
    }

    /// The object whose armour a row gives, if that is in the code.
    pub fn piece(&self, row: usize) -> Option<u8> {
        self.rows.by_object().filter(|_| matches!(self.store, Store::Code(_))).map(|objects| objects.code(row))
    }

    /// The bytes of every row. A save takes them from its game.
    fn bytes<'a>(&self, game: &'a Game) -> Result<Cow<'a, [u8]>, Unavailable> {
        let executable = game.executable();
        match self.store {
            Store::Table(resource) => Ok(executable.bytes()[game.table_place(resource)?].into()),
            Store::Code(what) if executable.is_save() => Err(Unavailable::NeedsGame { what }),
            Store::Code(what) if !self.is_in(executable) => Err(Unavailable::UnknownCode { what }),
            Store::Code(_) => {
                let pieces = (0..self.rows.count(game)).filter_map(|row| self.piece(row));
                Ok(pieces.map(|code| game.rule_mod().piece(code, game.edition())).collect())
            }
        }
    }

    /// The names of the columns that [`list`](Self::list) gives.
    pub fn headings(&self, view: View) -> Vec<&'static str> {
        let own = self.columns.iter().filter(|column| column.is_in(view)).map(|column| column.name);
        self.rows.key_columns().iter().copied().chain(own).collect()
    }

    /// The rows that the game uses. A save takes them from its game.
    pub fn list(&self, game: &Game, view: View) -> Result<Vec<TableRow>, Unavailable> {
        let table = self.bytes(game)?;
        let row_bytes = self.stored_columns().count();
        let headings = self.headings(view);
        let read = |row: usize| {
            let bytes = &table[self.rows.offset(game, row, row_bytes)..][..row_bytes];
            let cells = self.rows.key_cells(game, row).into_iter().chain(self.cells(game, bytes, view));
            headings.iter().copied().zip(cells).collect()
        };
        Ok(self.rows.in_use(game)?.into_iter().map(read).collect())
    }

    fn cells(&self, game: &Game, bytes: &[u8], view: View) -> Vec<TableValue> {
        let mut cells = Vec::new();
        let mut next_byte = 0;
        for column in self.columns {
            let cell = match column.content {
                Content::Derived(value) => value(game, bytes),
                Content::Part(bits) => TableValue::Number(bits.get(bytes[next_byte]).into()),
                Content::Byte => {
                    next_byte += 1;
                    TableValue::Number(bytes[next_byte - 1].into())
                }
            };
            if column.is_in(view) {
                cells.push(cell);
            }
        }
        cells
    }
}

impl PartialEq for Descriptor {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Descriptor {}

impl Resource {
    /// The name of each byte of a row, for a table of equal rows of bytes; otherwise none.
    pub fn columns(self) -> &'static [&'static str] {
        static NAMES: std::sync::LazyLock<Vec<Vec<&str>>> =
            std::sync::LazyLock::new(|| TABLES.iter().map(|table| table.stored_columns().collect()).collect());
        TABLES.iter().position(|table| table.store == Store::Table(self)).map_or(&[], |table| &NAMES[table])
    }
}

#[cfg(test)]
mod tests {
    use super::rows::TowerSlots;
    use super::*;

    /// A table that wych does not have, made with nothing but a descriptor.
    static RANKS: Descriptor = Descriptor {
        name: "ranks",
        row_name: "rank",
        store: Store::Table(Resource::MonsterCounts),
        rows: &TowerSlots { slots: 2, used: |_| Ok(vec![1, 0, 2, 0, 0, 0]) },
        columns: &[
            Column::byte("size"),
            Column::derived("parity", |_, row| TableValue::Text(Some(["even", "odd"][usize::from(row[0] % 2)].into()))),
        ],
        is_extracted_as_edits: false,
        note_for_saves: None,
    };

    #[test]
    fn a_descriptor_alone_gives_text_cells_and_rows_of_varying_number() {
        let demo = Game::demo();
        let start = demo.layout().table(Resource::MonsterCounts).unwrap().start;
        let mut bytes = demo.bytes().to_vec();
        bytes[start..][..6].copy_from_slice(&[10, 11, 12, 13, 14, 15]);
        let rows = RANKS.list(&demo.reread(bytes).unwrap(), View::Programs).unwrap();
        let expected = serde_json::json!([
            {"tower": "mod0", "slot": 0, "size": 10, "parity": "even"},
            {"tower": "moon", "slot": 0, "size": 14, "parity": "even"},
            {"tower": "moon", "slot": 1, "size": 15, "parity": "odd"},
        ]);
        assert_eq!(serde_json::to_value(rows).unwrap(), expected);
    }

    #[test]
    fn a_resource_names_the_bytes_of_its_rows() {
        assert_eq!(Resource::Monsters.columns(), ["type_and_floor", "x", "y", "level", "form", "team"]);
        assert_eq!(Resource::ObjectDefinitions.columns(), ["icon", "colour", "word_1", "word_2"]);
        assert!(Resource::Palette.columns().is_empty());
    }
}
