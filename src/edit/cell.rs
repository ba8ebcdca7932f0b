//! One editable value: a champion's field, or a byte of a table's row.

use std::ops::Range;

use crate::game::{Column, Descriptor, Field, Game};
use crate::release::CHAMPIONS;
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
    Byte { table: &'static Descriptor, row: usize, byte: usize, column: &'static str },
}

impl Subject {
    /// Every champion, and every row that the file itself holds.
    pub fn all(game: &Game) -> impl Iterator<Item = Self> {
        let tables = Descriptor::in_order_of_edits().into_iter();
        let held = tables.filter(|table| game.layout().table(table.resource).is_some());
        let rows = held.flat_map(|table| (0..table.rows.count(game)).map(move |row| Self::Row(table, row)));
        (0..CHAMPIONS).map(Self::Champion).chain(rows)
    }

    pub fn cells(self, game: &Game) -> Vec<Cell> {
        match self {
            Self::Champion(champion) => {
                Field::all(game.edition()).map(|field| Cell::Field { champion, field }).collect()
            }
            Self::Row(table, row) => table
                .stored_columns()
                .enumerate()
                .map(|(byte, column)| Cell::Byte { table, row, byte, column })
                .collect(),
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
            Self::Byte { .. } => self.offsets(game).map(|offsets| game.bytes()[offsets.start].into()),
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
            Self::Byte { column, .. } => number_in(written, Column::RANGE, column),
        }
    }
}
