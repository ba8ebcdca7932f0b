//! One editable value: a champion's field, or a column of a table's row.

use std::ops::Range;

use crate::game::{Bits, Descriptor, Field, Game, Store, TABLES};
use crate::release::{CHAMPIONS, Resource};
use crate::text::{Mistake, number_in};

/// A champion, or a row of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Champion(usize),
    Row(&'static Descriptor, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Field { champion: usize, field: &'static Field },
    Byte { table: &'static Descriptor, row: usize, byte: usize, column: &'static str, bits: Bits },
}

/// Whether the bytes of a table are all cells.
pub fn has_fields(resource: Resource) -> bool {
    matches!(resource, Resource::Stats | Resource::Pockets)
        || TABLES.iter().any(|table| table.store == Store::Table(resource))
}

impl Subject {
    /// Every champion, and every row that the file itself holds.
    pub fn all(game: &Game) -> impl Iterator<Item = Self> {
        let tables = Descriptor::in_order_of_edits().into_iter();
        let held = tables.filter(|table| table.is_in(game));
        let rows = held.flat_map(|table| (0..table.rows.count(game)).map(move |row| Self::Row(table, row)));
        (0..CHAMPIONS).map(Self::Champion).chain(rows)
    }

    /// The cells that hold each of its bytes once.
    pub fn cells(self, game: &Game) -> Vec<Cell> {
        self.editable_cells(game).into_iter().filter(|cell| cell.bits() == Bits::WHOLE).collect()
    }

    /// Those, and the cells that are part of a byte.
    pub fn editable_cells(self, game: &Game) -> Vec<Cell> {
        match self {
            Self::Champion(champion) => {
                Field::all(game.edition()).map(|field| Cell::Field { champion, field }).collect()
            }
            Self::Row(table, row) => {
                let columns = table.editable_columns().into_iter();
                columns.map(|(column, byte, bits)| Cell::Byte { table, row, byte, column, bits }).collect()
            }
        }
    }

    pub fn name(self, game: &Game) -> String {
        match self {
            Self::Champion(index) => game.names().champion(index),
            Self::Row(table, row) => table.rows.name(table, game, row),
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

    /// How much of each of its bytes it takes.
    pub fn bits(self) -> Bits {
        match self {
            Self::Field { .. } => Bits::WHOLE,
            Self::Byte { bits, .. } => bits,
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
            Self::Byte { bits, .. } => {
                let offset = self.offsets(game)?.start;
                let piece = self.piece().map(|code| game.rule_mod().piece(code, game.edition()));
                Some(piece.unwrap_or_else(|| bits.get(game.bytes()[offset])).into())
            }
        }
    }

    pub fn format(self, game: &Game, value: i64) -> String {
        match self {
            Self::Field { field, .. } => game.format_value(field, value),
            Self::Byte { .. } => value.to_string(),
        }
    }

    /// `notes` gains anything that the user should know.
    pub fn parse(self, game: &Game, written: &str, notes: &mut Vec<String>) -> Result<i64, Mistake> {
        match self {
            Self::Field { field, .. } => game.parse_value_noting(field, written, notes),
            Self::Byte { column, bits, .. } => number_in(written, 0..=bits.most().into(), column),
        }
    }
}
