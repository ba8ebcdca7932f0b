//! A table is described once, and that description drives its list, its JSON, its edits and its differences.
//!
//! [`TABLES`] has those with a row of bytes for each of some objects, and [`world`] those whose rows are in the towers.
//! The champions have [`FIELDS`](crate::game::FIELDS) instead.

mod list;
mod rows;
pub(super) mod world;

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::Serialize;

use crate::game::world::PACKED_COLUMNS;
use crate::game::{Game, Unavailable};
use crate::release::{Resource, Symbol};
pub(crate) use list::TABLES;
pub(crate) use rows::FoundRow;
use rows::Objects;

/// All that wych knows of one table.
#[derive(Debug)]
pub(crate) struct Descriptor {
    /// The name of the whole list: `weapons`.
    pub name: &'static str,
    /// The name of one row, and its heading in TOML: `weapon`.
    pub row_name: &'static str,
    /// Where its values are.
    pub store: Store,
    pub rows: Objects,
    /// The columns that follow those that name a row.
    pub columns: &'static [Column],
    /// Whether an extraction's `tables.toml` holds it.
    pub is_extracted_as_edits: bool,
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
    /// Worked out from the copy and the row's bytes. It cannot be edited.
    Derived(fn(&Game, &[u8]) -> TableValue),
}

/// Whom a list is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    People,
    Programs,
    /// A CSV file that is read back as edits.
    Sheet,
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

impl TableValue {
    /// A cell with nothing in it.
    pub(crate) const NONE: Self = Self::Text(None);

    pub(crate) fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Code(code) => Some((*code).into()),
            Self::Text(_) | Self::Numbers(_) => None,
        }
    }

    /// As people read it; `None` if it is empty.
    pub(crate) fn text(&self) -> Option<String> {
        match self {
            Self::Number(number) => Some(number.to_string()),
            Self::Code(code) => Some(format!("{code:#04X}")),
            Self::Text(text) => text.clone(),
            Self::Numbers(numbers) => Some(numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")),
        }
    }
}

/// What one column of a table is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heading {
    /// Its name.
    pub name: &'static str,
    /// Whether its cells are text, and not numbers.
    pub is_text: bool,
}

/// The column that names the object of a row. It is the only one with text.
const OBJECT_NAME: &str = "name";

/// One row of a table: each column's name and cell.
pub type TableRow = IndexMap<&'static str, TableValue>;

impl Column {
    const fn byte(name: &'static str) -> Self {
        Self { name, content: Content::Byte, only_in: None }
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

    /// Whether this file itself holds the table.
    pub fn is_in(&self, game: &Game) -> bool {
        match self.store {
            Store::Table(resource) => game.layout().table(resource).is_some(),
            Store::Code(_) => game.identity().has_known_code(),
        }
    }

    /// The file offset of a row, if this file itself holds the table and that row. For code, it is the routine's.
    pub fn row_offset(&self, game: &Game, row: usize) -> Option<usize> {
        if row >= self.rows.count() || !self.is_in(game) {
            return None;
        }
        let layout = game.layout();
        match self.store {
            Store::Table(resource) => Some(layout.table(resource)?.start + row * self.stored_columns().count()),
            Store::Code(_) => layout.offset(layout.symbol(Symbol::Armour)?),
        }
    }

    /// The object whose armour a row gives, if that is in the code.
    pub fn piece(&self, row: usize) -> Option<u8> {
        matches!(self.store, Store::Code(_)).then(|| self.rows.code(row))
    }

    /// The bytes of every row. A save takes them from its game.
    fn bytes<'a>(&self, game: &'a Game) -> Result<Cow<'a, [u8]>, Unavailable> {
        let executable = game.executable();
        match self.store {
            Store::Table(resource) => Ok(executable.bytes()[game.table_place(resource)?].into()),
            Store::Code(what) if executable.is_save() => Err(Unavailable::NeedsGame { what }),
            Store::Code(what) if !self.is_in(executable) => Err(Unavailable::UnknownCode { what }),
            Store::Code(_) => {
                let pieces = (0..self.rows.count()).filter_map(|row| self.piece(row));
                Ok(pieces.map(|code| game.rule_mod().piece(code, game.edition())).collect())
            }
        }
    }

    /// The names of the columns that [`list`](Self::list) gives.
    pub fn headings(&self, view: View) -> Vec<&'static str> {
        let own = self.columns.iter().filter(|column| column.is_in(view)).map(|column| column.name);
        ["code", OBJECT_NAME].into_iter().chain(own).collect()
    }

    /// Those of the columns that programs get.
    pub fn typed_headings(&self) -> Vec<Heading> {
        self.headings(View::Programs).into_iter().map(|name| Heading { name, is_text: name == OBJECT_NAME }).collect()
    }

    /// Every row. A save takes them from its game.
    pub fn list(&self, game: &Game, view: View) -> Result<Vec<TableRow>, Unavailable> {
        let table = self.bytes(game)?;
        let row_bytes = self.stored_columns().count();
        let headings = self.headings(view);
        let read = |row: usize| {
            let code = self.rows.code(row);
            let keys = [TableValue::Code(code), TableValue::Text(game.names().object(code).map(str::to_owned))];
            let cells = self.cells(game, &table[row * row_bytes..][..row_bytes], view);
            headings.iter().copied().zip(keys.into_iter().chain(cells)).collect()
        };
        Ok((0..self.rows.count()).map(read).collect())
    }

    fn cells(&self, game: &Game, bytes: &[u8], view: View) -> Vec<TableValue> {
        let mut cells = Vec::new();
        let mut next_byte = 0;
        for column in self.columns {
            let cell = match column.content {
                Content::Derived(value) => value(game, bytes),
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
        if self == Self::Monsters {
            return &PACKED_COLUMNS;
        }
        TABLES.iter().position(|table| table.store == Store::Table(self)).map_or(&[], |table| &NAMES[table])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A table that wych does not have, made with nothing but a descriptor.
    static RANKS: Descriptor = Descriptor {
        name: "ranks",
        row_name: "rank",
        store: Store::Table(Resource::Palette),
        rows: Objects(1..=2),
        columns: &[
            Column::byte("size"),
            Column::derived("parity", |_, row| TableValue::Text(Some(["even", "odd"][usize::from(row[0] % 2)].into()))),
        ],
        is_extracted_as_edits: false,
    };

    #[test]
    fn a_descriptor_alone_gives_a_list_with_text_cells() {
        let demo = Game::demo();
        let start = demo.layout().table(Resource::Palette).unwrap().start;
        let mut bytes = demo.bytes().to_vec();
        bytes[start..][..2].copy_from_slice(&[10, 11]);
        let rows = RANKS.list(&demo.reread(bytes).unwrap(), View::Programs).unwrap();
        let expected = serde_json::json!([
            {"code": 1, "name": "PENNIES", "size": 10, "parity": "even"},
            {"code": 2, "name": "PLAIN KEYS", "size": 11, "parity": "odd"},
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
