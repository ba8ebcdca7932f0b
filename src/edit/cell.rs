//! One editable value: a champion's field, or a byte of a table's row.

use std::ops::{Range, RangeInclusive};

use crate::game::{Field, Game, objects};
use crate::release::{CHAMPIONS, Resource, TOWERS};
use crate::text::{Mistake, number_in};

pub const MONSTERS_PER_TOWER: usize = 128;

/// A table of equal rows of bytes.
#[derive(Debug, PartialEq, Eq)]
pub struct Sheet {
    /// Its heading in TOML.
    pub key: &'static str,
    pub resource: Resource,
    /// The objects that its rows belong to; `None` for the monsters, which go by tower and slot.
    pub objects: Option<RangeInclusive<u8>>,
}

pub static SHEETS: [Sheet; 4] = [
    Sheet { key: "shield", resource: Resource::Shields, objects: Some(objects::SHIELDS) },
    Sheet { key: "weapon", resource: Resource::Weapons, objects: Some(objects::WEAPONS) },
    Sheet { key: "object", resource: Resource::ObjectDefinitions, objects: Some(objects::ALL) },
    Sheet { key: "monster", resource: Resource::Monsters, objects: None },
];

/// A champion, or a row of a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Champion(usize),
    Row(&'static Sheet, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Field(usize, &'static Field),
    Byte(&'static Sheet, usize, usize),
}

impl Sheet {
    pub fn rows(&self) -> usize {
        self.objects.as_ref().map_or(TOWERS.len() * MONSTERS_PER_TOWER, ExactSizeIterator::len)
    }

    pub fn object(&self, row: usize) -> Option<u8> {
        self.objects.clone()?.nth(row)
    }

    pub fn row_of(&self, code: u8) -> Option<usize> {
        self.objects.clone()?.position(|object| object == code)
    }
}

impl Subject {
    /// Every champion, and every row that the file itself holds.
    pub fn all(game: &Game) -> impl Iterator<Item = Self> {
        let sheets = SHEETS.iter().filter(|sheet| game.layout().table(sheet.resource).is_some());
        let rows = sheets.flat_map(|sheet| (0..sheet.rows()).map(move |row| Self::Row(sheet, row)));
        (0..CHAMPIONS).map(Self::Champion).chain(rows)
    }

    pub fn cells(self, game: &Game) -> Vec<Cell> {
        match self {
            Self::Champion(index) => Field::all(game.edition()).map(|field| Cell::Field(index, field)).collect(),
            Self::Row(sheet, row) => {
                (0..sheet.resource.columns().len()).map(|column| Cell::Byte(sheet, row, column)).collect()
            }
        }
    }

    pub fn name(self, game: &Game) -> String {
        match self {
            Self::Champion(index) => game.names().champion(index),
            Self::Row(sheet, row) => match sheet.object(row) {
                Some(code) => game.names().object_and_code(code),
                None => format!("{} monster {}", TOWERS[row / MONSTERS_PER_TOWER], row % MONSTERS_PER_TOWER),
            },
        }
    }
}

impl Cell {
    pub fn subject(self) -> Subject {
        match self {
            Self::Field(index, _) => Subject::Champion(index),
            Self::Byte(sheet, row, _) => Subject::Row(sheet, row),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Field(_, field) => field.name,
            Self::Byte(sheet, _, column) => sheet.resource.columns()[column],
        }
    }

    /// Its file offsets, if the file has it.
    pub fn offsets(self, game: &Game) -> Option<Range<usize>> {
        match self {
            Self::Field(index, field) => field.is_in(game.edition()).then(|| game.field_offsets(index, field)),
            Self::Byte(sheet, row, column) => {
                let start = game.layout().table(sheet.resource)?.start + row * sheet.resource.columns().len() + column;
                Some(start..start + 1)
            }
        }
    }

    pub fn get(self, game: &Game) -> Option<i64> {
        match self {
            Self::Field(index, field) => field.is_in(game.edition()).then(|| field.get(&game.champions()[index])),
            Self::Byte(..) => self.offsets(game).map(|offsets| game.bytes()[offsets.start].into()),
        }
    }

    pub fn format(self, game: &Game, value: i64) -> String {
        match self {
            Self::Field(_, field) => game.format_value(field, value),
            Self::Byte(..) => value.to_string(),
        }
    }

    pub fn parse(self, game: &Game, written: &str, notes: &mut Vec<String>) -> Result<i64, Mistake> {
        match self {
            Self::Field(_, field) => game.parse_value_noting(field, written, notes),
            Self::Byte(..) => number_in(written, 0..=255, self.name()),
        }
    }
}
