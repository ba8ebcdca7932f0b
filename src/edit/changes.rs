//! An edit as a typed value. A phrase, a TOML entry, a sheet's row and a form all become this.

use std::ops::Range;

use crate::game::rule_mod::RuleMod;
use crate::game::{CHAMPION_TABLE, Column, PORTRAIT, Table};
use crate::text::{Mistake, Mistakes};

/// Everything that one phrase, file or form asks for. The changes are applied all together or not at all.
#[derive(Debug, Default)]
pub struct Changes {
    pub edits: Vec<TableEdit>,
    /// The law, fixes and monster armour to install, with the span of text that asks for them.
    pub rules: Option<(RuleMod, Range<usize>)>,
    /// Whether the changes come from a file, which may have been exported from an executable.
    pub is_from_a_file: bool,
    pub is_from_a_form: bool,
    /// Whether the file has the line `towers_of`, as the tower edits that `diff` exports do.
    pub is_exported: bool,
    /// Parse errors. The remaining entries are still tried, so that the user sees every mistake at once.
    pub mistakes: Mistakes,
    pub notes: Notes,
}

/// The notes and warnings to report about an edit.
#[derive(Debug, Default)]
pub struct Notes {
    /// What the edit did, where the changed fields alone do not show it.
    pub outcomes: Vec<String>,
    /// What the user may not expect.
    pub warnings: Vec<String>,
}

/// One entry: what to do to which rows of which table.
#[derive(Debug)]
pub struct TableEdit {
    pub table: &'static Table,
    /// `None` means every tower, or that the table is not divided by tower.
    pub tower: Option<usize>,
    pub action: Action,
    /// The assignments, applied in order. For a removal, these are the values that a row must match.
    pub assignments: Vec<Assignment>,
    pub source: Source,
    /// A warning that the row was called by its name in another release, so two names may refer to one row.
    pub name_warning: Option<String>,
    /// The entry's place in the user's text.
    pub span: Range<usize>,
}

#[derive(Debug)]
pub enum Action {
    Change(Rows),
    Add,
    Remove(Rows),
}

#[derive(Debug)]
pub enum Rows {
    /// The row with this [number](crate::game::Row::number), and the place where that is written.
    One(usize, Range<usize>),
    All,
}

/// How an entry was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// `monster:…` is for one row, and `monsters:…` may be for many.
    Phrase { is_plural: bool },
    /// An entry in TOML, or a form.
    Entry,
    /// A CSV row, which repeats unchanged values. If there is a `slot` column, it never applies to many rows.
    Sheet { has_slots: bool },
}

/// What an entry does to one column.
#[derive(Debug)]
pub struct Assignment {
    pub column: &'static Column,
    pub operation: Operation,
    /// The value as the user wrote it, for messages.
    pub written: String,
    pub key_span: Range<usize>,
    pub span: Range<usize>,
}

#[derive(Debug)]
pub enum Operation {
    /// Sets the value. `None` empties the cell.
    Set(Option<i64>),
    /// `+=` or `-=`, applied to the cell's value after any earlier assignments.
    Add(i64),
    /// A number that an edit may not set. An exported CSV sheet can repeat such a number, so it is a mistake only if
    /// the row does not already have it.
    Keep(i64, Box<Mistake>),
    /// The column is derived from others, so the written value must match its actual value.
    Confirm,
    Rename(String),
    /// The bytes of a picture file.
    SetPortrait(Vec<u8>),
}

impl Notes {
    pub fn append(&mut self, other: Self) {
        self.outcomes.extend(other.outcomes);
        self.warnings.extend(other.warnings);
    }
}

impl TableEdit {
    pub fn get(&self, column: &str) -> Option<&Assignment> {
        self.assignments.iter().find(|assignment| assignment.column.name == column)
    }

    /// Whether the entry sets this column, rather than adding to it.
    pub fn sets(&self, column: &str) -> bool {
        self.get(column).is_some_and(|assignment| !assignment.is_relative())
    }

    pub fn is_for_all(&self) -> bool {
        matches!(self.action, Action::Change(Rows::All))
    }

    pub fn is_from_a_sheet(&self) -> bool {
        matches!(self.source, Source::Sheet { .. })
    }
}

impl Assignment {
    pub fn is_relative(&self) -> bool {
        matches!(self.operation, Operation::Add(_))
    }

    /// The number that the assignment sets. `None` for `+=` and `-=`.
    pub fn number(&self) -> Option<i64> {
        match self.operation {
            Operation::Set(number) => number,
            Operation::Keep(number, _) => Some(number),
            _ => None,
        }
    }
}

impl Changes {
    /// The edit that gives a champion this picture as a portrait.
    pub fn portrait(champion: usize, picture: &[u8]) -> Self {
        let column = CHAMPION_TABLE.all_columns().find(|column| column.name == PORTRAIT).expect("champions have one");
        let operation = Operation::SetPortrait(picture.to_vec());
        let edit = TableEdit {
            table: &CHAMPION_TABLE,
            tower: None,
            action: Action::Change(Rows::One(champion, 0..0)),
            assignments: vec![Assignment { column, operation, written: String::new(), key_span: 0..0, span: 0..0 }],
            source: Source::Entry,
            name_warning: None,
            span: 0..0,
        };
        Self { edits: vec![edit], ..Self::default() }
    }
}
