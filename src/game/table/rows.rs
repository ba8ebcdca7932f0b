//! The ways in which a table's rows are counted and named. A row is known by its number, from 0.

use std::fmt::Debug;
use std::ops::{Range, RangeInclusive};

use super::{Descriptor, TableValue};
use crate::diagnostic::{Code, Term, message};
use crate::game::{Game, Unavailable};
use crate::release::TOWERS;
use crate::text::{self, Mistake, Placed, choose, plural};

pub trait Rows: Debug + Sync + std::panic::RefUnwindSafe {
    /// How many rows this copy has room for. Any of them can be edited.
    fn count(&self, game: &Game) -> usize;

    /// The rows that the game uses, which are the ones that are listed.
    fn in_use(&self, game: &Game) -> Result<Vec<usize>, Unavailable> {
        Ok((0..self.count(game)).collect())
    }

    /// How far into the table a row starts.
    fn offset(&self, _game: &Game, row: usize, row_bytes: usize) -> usize {
        row * row_bytes
    }

    /// The first columns of a list, which say what each row is.
    fn key_columns(&self) -> &'static [&'static str];

    /// One row's cells in those columns.
    fn key_cells(&self, game: &Game, row: usize) -> Vec<TableValue>;

    /// A row's name in a message.
    fn name(&self, table: &Descriptor, game: &Game, row: usize) -> String;

    /// The keys by which an entry in TOML names its row.
    fn selector_keys(&self) -> &'static [&'static str];

    /// One row's values for those keys.
    fn selector_values(&self, game: &Game, row: usize) -> Vec<toml::Value>;

    /// The row that an entry in TOML names.
    fn select(&self, table: &Descriptor, game: &Game, entry: &text::Table) -> Result<FoundRow, Mistake>;

    /// The same rows, if each is named by an object alone, as a phrase needs.
    fn by_object(&self) -> Option<&Objects> {
        None
    }
}

/// The row that a user named.
pub struct FoundRow {
    pub row: usize,
    /// What the user may not expect about that row.
    pub note: Option<String>,
    /// Whether the note is that the name was written for another release. That can send two names to one row.
    pub is_renamed: bool,
}

/// One row for each of these objects.
#[derive(Debug)]
pub struct Objects(pub RangeInclusive<u8>);

impl Objects {
    pub fn code(&self, row: usize) -> u8 {
        self.0.start() + row as u8
    }

    /// The row of the object that `written` names. `span` is its place in the user's text.
    pub fn find(
        &self,
        table: &Descriptor,
        game: &Game,
        written: &str,
        span: &Range<usize>,
    ) -> Result<FoundRow, Mistake> {
        let object = game.names().choose_object(written).at(span)?;
        if !self.0.contains(&object.code) {
            let cause = format!("{} is not in the {}", game.names().object_and_code(object.code), table.store.title());
            let help = message![Term::List(table.name), " lists those that are"];
            return Err(Mistake::of(Code::OutOfRange, cause, help).at(span));
        }
        let row = usize::from(object.code - self.0.start());
        Ok(FoundRow { row, is_renamed: object.note.is_some(), note: object.note })
    }
}

impl Rows for Objects {
    fn count(&self, _: &Game) -> usize {
        self.0.len()
    }

    fn key_columns(&self) -> &'static [&'static str] {
        &["code", "name"]
    }

    fn key_cells(&self, game: &Game, row: usize) -> Vec<TableValue> {
        let code = self.code(row);
        vec![TableValue::Code(code), TableValue::Text(game.names().object(code).map(str::to_owned))]
    }

    fn name(&self, _: &Descriptor, game: &Game, row: usize) -> String {
        game.names().object_and_code(self.code(row))
    }

    fn selector_keys(&self) -> &'static [&'static str] {
        &["name"]
    }

    fn selector_values(&self, game: &Game, row: usize) -> Vec<toml::Value> {
        vec![game.names().object_and_code(self.code(row)).into()]
    }

    fn select(&self, table: &Descriptor, game: &Game, entry: &text::Table) -> Result<FoundRow, Mistake> {
        let name = entry.require("name")?;
        self.find(table, game, name.text()?, &name.span)
    }

    fn by_object(&self) -> Option<&Self> {
        Some(self)
    }
}

/// The same number of slots for each tower, of which each tower uses its first few.
#[derive(Debug)]
pub struct TowerSlots {
    pub slots: usize,
    /// How many slots each tower uses.
    pub used: fn(&Game) -> Result<Vec<usize>, Unavailable>,
}

impl TowerSlots {
    fn tower_and_slot(&self, row: usize) -> (&'static str, usize) {
        (TOWERS[row / self.slots], row % self.slots)
    }
}

impl Rows for TowerSlots {
    fn count(&self, _: &Game) -> usize {
        TOWERS.len() * self.slots
    }

    fn in_use(&self, game: &Game) -> Result<Vec<usize>, Unavailable> {
        let used = (self.used)(game)?;
        Ok((0..self.count(game)).filter(|row| row % self.slots < used[row / self.slots]).collect())
    }

    fn key_columns(&self) -> &'static [&'static str] {
        &["tower", "slot"]
    }

    fn key_cells(&self, _: &Game, row: usize) -> Vec<TableValue> {
        let (tower, slot) = self.tower_and_slot(row);
        vec![TableValue::Text(Some(tower.to_owned())), TableValue::Number(slot as i64)]
    }

    fn name(&self, table: &Descriptor, _: &Game, row: usize) -> String {
        let (tower, slot) = self.tower_and_slot(row);
        format!("{tower} {} {slot}", table.row_name)
    }

    fn selector_keys(&self) -> &'static [&'static str] {
        self.key_columns()
    }

    fn selector_values(&self, _: &Game, row: usize) -> Vec<toml::Value> {
        let (tower, slot) = self.tower_and_slot(row);
        vec![tower.into(), (slot as i64).into()]
    }

    fn select(&self, table: &Descriptor, game: &Game, entry: &text::Table) -> Result<FoundRow, Mistake> {
        let tower: usize = entry.require("tower")?.parse(|name| choose("tower", name, TOWERS.iter().zip(0..)))?;
        let slot: usize = entry.require("slot")?.number(0..=self.slots as i64 - 1)?;
        // A build whose counts were not found can still be edited.
        let used = (self.used)(game).map_or(self.slots, |used| used[tower]);
        let note = (slot >= used).then(|| {
            format!("{} has {}, so the game does not use its slot {slot}", TOWERS[tower], plural(used, table.row_name))
        });
        Ok(FoundRow { row: tower * self.slots + slot, note, is_renamed: false })
    }
}
