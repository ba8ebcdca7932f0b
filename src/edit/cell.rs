//! One editable value: a champion's field, or a column of a table's row.

use std::ops::Range;

use crate::game::{Descriptor, Field, Game, Store, TABLES};
use crate::release::{CHAMPIONS, Resource};
use crate::text::{Mistake, absolute, amount, number_in};

/// A champion, or a row of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Champion(usize),
    Row(&'static Descriptor, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Field { champion: usize, field: &'static Field },
    Byte { table: &'static Descriptor, row: usize, byte: usize, column: &'static str },
}

/// Whether the bytes of a table are all cells.
pub fn has_fields(resource: Resource) -> bool {
    matches!(resource, Resource::Stats | Resource::Pockets | Resource::Monsters)
        || TABLES.iter().any(|table| table.store == Store::Table(resource))
}

impl Subject {
    /// Every champion, and every row that the file itself holds.
    pub fn all(game: &Game) -> impl Iterator<Item = Self> {
        let tables = Descriptor::in_order_of_edits().into_iter();
        let held = tables.filter(|table| table.is_in(game));
        let rows = held.flat_map(|table| (0..table.rows.count()).map(move |row| Self::Row(table, row)));
        (0..CHAMPIONS).map(Self::Champion).chain(rows)
    }

    /// The cells that hold each of its bytes once.
    pub fn cells(self, game: &Game) -> Vec<Cell> {
        match self {
            Self::Champion(champion) => {
                Field::all(game.edition()).map(|field| Cell::Field { champion, field }).collect()
            }
            Self::Row(table, row) => {
                let columns = table.stored_columns().enumerate();
                columns.map(|(byte, column)| Cell::Byte { table, row, byte, column }).collect()
            }
        }
    }

    pub fn name(self, game: &Game) -> String {
        match self {
            Self::Champion(index) => game.names().champion(index),
            Self::Row(table, row) => game.names().object_and_code(table.rows.code(row)),
        }
    }
}

impl Cell {
    pub fn subject(self) -> Subject {
        match self {
            Self::Field { champion, .. } => Subject::Champion(champion),
            Self::Byte { table, row, .. } => Subject::Row(table, row),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Field { field, .. } => field.name,
            Self::Byte { column, .. } => column,
        }
    }

    /// The champion's field that it is, if it is one.
    pub fn field(self) -> Option<&'static Field> {
        match self {
            Self::Field { field, .. } => Some(field),
            Self::Byte { .. } => None,
        }
    }

    /// The body armour or the gloves whose armour it is, if it is that. Such a cell is a rule, and not a byte.
    pub fn piece(self) -> Option<u8> {
        match self {
            Self::Field { .. } => None,
            Self::Byte { table, row, .. } => table.piece(row),
        }
    }

    /// Its file offsets, if the file has it.
    pub fn offsets(self, game: &Game) -> Option<Range<usize>> {
        match self {
            Self::Field { champion, field } => field.is_in(game.edition()).then(|| game.field_offsets(champion, field)),
            Self::Byte { table, row, byte, .. } => {
                let start = table.row_offset(game, row)? + byte;
                Some(start..start + 1)
            }
        }
    }

    pub fn get(self, game: &Game) -> Option<i64> {
        match self {
            Self::Field { champion, field } => {
                field.is_in(game.edition()).then(|| field.get(&game.champions()[champion]))
            }
            Self::Byte { .. } => {
                let offset = self.offsets(game)?.start;
                let piece = self.piece().map(|code| game.rule_mod().piece(code, game.edition()));
                Some(piece.unwrap_or(game.bytes()[offset]).into())
            }
        }
    }

    pub fn format(self, game: &Game, value: i64) -> String {
        match self {
            Self::Field { field, .. } => game.format_value(field, value),
            Self::Byte { .. } => value.to_string(),
        }
    }

    /// Reads a value, or `+=` or `-=` and an amount. `notes` gains anything that the user should know.
    pub fn parse(self, game: &Game, written: &str, notes: &mut Vec<String>) -> Result<i64, Mistake> {
        match self {
            Self::Field { champion, field } => match amount(written)? {
                Some(amount) => field.plus(&game.champions()[champion], amount, game.edition()),
                None => game.parse_value_noting(field, written, notes),
            },
            Self::Byte { column, .. } => {
                number_in(&absolute(written, self.get(game).unwrap_or(0))?, 0..=u8::MAX.into(), column)
            }
        }
    }
}
