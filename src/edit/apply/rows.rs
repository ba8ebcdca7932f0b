//! The rows being edited, and everything else that one source of edits has changed so far.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use super::renames::Rename;
use crate::diagnostic::{Code, Term, message};
use crate::edit::changes::{Notes, TableEdit};
use crate::game::rule_mod::RuleMod;
use crate::game::world::Tower;
use crate::game::{Column, Game, Record, Row, Table};
use crate::text::{Mistake, Placed, plural};

/// A table's rows in one tower, or all the rows of a table that is not divided by tower.
///
/// The rows are decoded once, however many entries change them. A row keeps its number as others are added or removed.
pub struct Rows<'a> {
    pub game: &'a Game,
    pub table: &'static Table,
    pub tower: Option<&'a Tower>,
    /// The rows before the edits.
    pub original: Vec<Row<'a>>,
    /// The current records. A removed row leaves a gap, and a new row goes at the end.
    pub records: Vec<Option<Record>>,
    /// The records after the last row, which the game does not read.
    pub unused: Vec<Row<'a>>,
    /// The values set by edits of a single row, by row number. Two different values for one cell are an error.
    pub assigned: HashMap<usize, AssignedValues>,
    /// Warnings, by row number, for rows that an edit selected by another release's name for the row.
    pub name_warnings: HashMap<usize, String>,
    /// The slots of monsters whose floor was edited, and so must not follow their leader to another floor. Joining a
    /// team takes a slot off this list.
    pub slots_with_edited_floor: HashSet<usize>,
    /// What the entries meant for some cells, by row number and column, where the new values alone do not show it.
    pub intents: HashMap<(usize, &'static str), Intent>,
    /// The slot by which the user knows each row. Empty if that is the row's number.
    pub known_slots: Vec<Option<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    /// The new value builds on the old one, and so overrides nothing.
    Add,
    /// The cell must have this value, even if it had it already.
    Set,
}

/// The values that have been set in one row.
pub type AssignedValues = Vec<(&'static Column, Option<i64>)>;

/// What the edits change outside the rows.
pub struct Pending<'a> {
    pub game: &'a Game,
    /// New bytes, by file offset.
    pub bytes: BTreeMap<usize, u8>,
    pub renames: Vec<Rename>,
    pub rules: RuleMod,
    /// The first span of the text that changes the rules.
    pub rules_span: Option<Range<usize>>,
    pub notes: Notes,
}

/// One entry, as it is applied to one group of rows.
pub struct Editing<'e, 'a> {
    pub edit: &'e TableEdit,
    pub rows: &'e mut Rows<'a>,
    pub pending: &'e mut Pending<'a>,
}

impl<'a> Rows<'a> {
    pub fn decode(game: &'a Game, table: &'static Table, tower: Option<&'a Tower>) -> Self {
        let original = table.rows_of(game, tower);
        let mut records = Vec::new();
        for row in &original {
            records.resize(row.number - table.first_number(), None);
            records.push(Some(row.record));
        }
        Self {
            game,
            table,
            tower,
            records,
            original,
            unused: table.unused_rows_of(game, tower),
            assigned: HashMap::new(),
            name_warnings: HashMap::new(),
            slots_with_edited_floor: HashSet::new(),
            intents: HashMap::new(),
            known_slots: Vec::new(),
        }
    }

    pub fn row(&self, number: usize, record: Record) -> Row<'a> {
        Row { game: self.game, tower: self.tower, number, record }
    }

    pub fn get(&self, number: usize) -> Option<Row<'a>> {
        Some(self.row(number, (*self.records.get(number - self.table.first_number())?)?))
    }

    /// The row with this number, or why there is none.
    pub fn require(&self, number: usize) -> Result<Row<'a>, Mistake> {
        self.get(number).ok_or_else(|| {
            let Table { name, row_name, .. } = self.table;
            let tower = self.tower_name();
            let cause = if number < self.records.len() {
                let number = self.known_slots.get(number).copied().flatten().unwrap_or(number);
                format!("{row_name} {number} of {tower} is removed by an earlier entry")
            } else {
                format!("{tower} has {}, so slot {number} is out of range", plural(self.records.len(), row_name))
            };
            let help = message![Term::List(name), " lists the slots; to add one, leave the slot out"];
            Mistake::of(Code::OutOfRange, cause, help)
        })
    }

    /// The rows that have not been removed.
    pub fn present(&self) -> impl DoubleEndedIterator<Item = Row<'a>> {
        let first = self.table.first_number();
        self.records.iter().enumerate().filter_map(move |(index, record)| Some(self.row(first + index, (*record)?)))
    }

    pub fn put(&mut self, row: Row<'_>) {
        self.records[row.number - self.table.first_number()] = Some(row.record);
    }

    /// A row's name in a message.
    pub fn name(&self, row: &Row<'_>) -> String {
        self.table.row_title(&self.as_known(row).unwrap_or(*row))
    }

    /// A row under the slot by which the user knows it. `None` for one that an earlier edit added.
    pub fn as_known<'r>(&self, row: &Row<'r>) -> Option<Row<'r>> {
        self.known_slots.get(row.number).map_or(Some(*row), |slot| slot.map(|number| Row { number, ..*row }))
    }

    pub fn tower_name(&self) -> String {
        self.tower.map(|tower| tower.name.to_string()).unwrap_or_default()
    }
}

impl Pending<'_> {
    /// Notes that the text at `span` changes the rules, or refuses it if this copy's rules cannot be changed.
    pub fn change_rules(&mut self, span: &Range<usize>) -> Result<(), Mistake> {
        // Report this error once per file, however many rules the file has.
        if self.rules_span.is_none() {
            self.rules_span = Some(span.clone());
            self.game.patch_space().at(span)?;
        }
        Ok(())
    }

    pub fn warn(&mut self, warning: String) {
        self.notes.warnings.push(warning);
    }

    pub fn warn_once(&mut self, warning: String) {
        if !self.notes.warnings.contains(&warning) {
            self.warn(warning);
        }
    }
}
