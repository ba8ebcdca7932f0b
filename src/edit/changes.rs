//! An edit as a typed value. A phrase, a TOML entry, a sheet's row and a form all become this.

use std::collections::HashMap;
use std::ops::Range;

use serde::Serialize;

use crate::game::rule_mod::RuleMod;
use crate::game::world::Cell;
use crate::game::{CHAMPION_TABLE, Column, Condition, PORTRAIT, PortraitSource, Row, Table};
use crate::text::{Mistake, Mistakes, fold, number};

/// Everything that one phrase, file or form asks for. The changes are applied all together or not at all.
#[derive(Debug, Default)]
pub struct Changes {
    /// The file's `[mod]`.
    pub mod_info: Option<Mod>,
    /// The floors are changed first, then the rows and the rules, and last the bytes.
    pub floors: Vec<FloorEdit>,
    pub edits: Vec<TableEdit>,
    pub bytes: Vec<ByteEdit>,
    /// The law, fixes and monster armour to install, with the span of text that asks for them.
    pub rules: Option<(RuleMod, Range<usize>)>,
    /// Whether the changes come from a file, which may have been exported from an executable.
    pub is_from_a_file: bool,
    pub is_from_a_form: bool,
    /// Whether the file has the line `towers_of`, as the tower edits that `diff` exports do.
    pub is_exported: bool,
    /// Whether the source is a sheet with all the columns of an extraction's, and so is expected to list every row.
    pub is_a_whole_sheet: bool,
    /// By table and tower, the slot by which the user knows each present row, where earlier edits have changed that.
    pub known_slots: HashMap<(&'static str, usize), Vec<Option<usize>>>,
    /// Parse errors. The remaining entries are still tried, so that the user sees every mistake at once.
    pub mistakes: Mistakes,
    pub notes: Notes,
}

/// What a file of edits says about itself under `[mod]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mod {
    /// The mod's name.
    pub name: String,
    /// The mod's version, as the author wrote it.
    pub version: Option<String>,
    /// Who made the mod.
    pub author: Option<String>,
}

/// New cells for one floor, and perhaps a new size.
#[derive(Debug)]
pub struct FloorEdit {
    pub tower: usize,
    pub floor: u8,
    /// The floor's width and height after the edit; zeros to remove the floor.
    pub size: [u8; 2],
    /// Every cell, row by row, or none at all. `None` keeps a cell as it is.
    pub cells: Vec<Option<Cell>>,
    pub span: Range<usize>,
}

/// Raw bytes, with those that they replace. `None` stands for any byte in `was`, and for no change in `now`.
#[derive(Debug)]
pub struct ByteEdit {
    /// The bytes' place in words, for messages.
    pub place: String,
    pub offset: usize,
    pub was: Vec<Option<u8>>,
    /// As long as `was`, unless the edit changes the end of the file.
    pub now: Vec<Option<u8>>,
    /// Whether the bytes lie after the end of a list. They are then written only where they still do, whatever is
    /// there.
    pub is_unused: bool,
    pub span: Range<usize>,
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
    /// What a row must have to be selected: the entry's `where`, and the other keys of a removal.
    pub conditions: Vec<Condition>,
    pub has_where: bool,
    pub was: Option<Was>,
    /// The assignments, applied in order.
    pub assignments: Vec<Assignment>,
    pub source: Source,
    /// A warning that the row was called by its name in another release, so two names may refer to one row.
    pub name_warning: Option<String>,
    /// The entry's place in the user's text.
    pub span: Range<usize>,
}

/// Describes the row that an entry is for, so that it can be found if it is no longer in its slot.
#[derive(Debug)]
pub struct Was {
    pub description: Vec<Condition>,
    /// In a sheet, the other values that the row had.
    pub other_values: Vec<Condition>,
    /// The cells of a sheet that still hold those values. They are no edits, and are not applied.
    pub unedited: Vec<Assignment>,
    pub span: Range<usize>,
}

#[derive(Debug)]
pub enum Action {
    Change(Rows),
    Add,
    Remove(Rows),
    /// Empties a tower's list, for a whole new one to be added.
    Clear,
}

#[derive(Debug)]
pub enum Rows {
    /// The row with this [number](crate::game::Row::number), and the place where that is written.
    One(usize, Range<usize>),
    /// The row that `was` describes. Finding the row turns this into `One`.
    Described,
    /// Every row that meets the conditions.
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
    SetPortrait(PortraitSource),
    /// Joins the team of the monster that is so described.
    Join(Vec<Condition>),
}

impl Notes {
    pub fn append(&mut self, other: Self) {
        self.outcomes.extend(other.outcomes);
        self.warnings.extend(other.warnings);
    }
}

impl TableEdit {
    /// An entry with no conditions and no assignments.
    pub fn new(
        table: &'static Table,
        tower: Option<usize>,
        action: Action,
        source: Source,
        span: Range<usize>,
    ) -> Self {
        let (conditions, assignments) = (Vec::new(), Vec::new());
        Self {
            table,
            tower,
            action,
            conditions,
            has_where: false,
            was: None,
            assignments,
            source,
            name_warning: None,
            span,
        }
    }

    /// The first condition that a row does not meet. A removal's plain keys go by the stored values, so that a cell
    /// means the team's leader alone.
    pub fn unmet_by(&self, row: &Row<'_>) -> Option<&Condition> {
        self.conditions.iter().find(|each| !if self.has_where { each.holds_as_listed(row) } else { each.holds(row) })
    }

    /// The number of the one row that the entry changes or removes, with the place where that is written.
    pub fn number(&self) -> Option<(usize, Range<usize>)> {
        let (Action::Change(Rows::One(number, span)) | Action::Remove(Rows::One(number, span))) = &self.action else {
            return None;
        };
        Some((*number, span.clone()))
    }

    pub fn get(&self, column: &str) -> Option<&Assignment> {
        self.assignments.iter().find(|assignment| assignment.column.name == column)
    }

    /// Whether the entry sets this column, rather than adding to it.
    pub fn sets(&self, column: &str) -> bool {
        self.get(column).is_some_and(|assignment| !assignment.is_relative())
    }

    /// Whether the entry selects by this column, or gives it a value.
    pub fn mentions(&self, column: &str) -> bool {
        self.get(column).is_some() || self.conditions.iter().any(|condition| condition.column.name == column)
    }

    pub fn is_for_all(&self) -> bool {
        matches!(self.action, Action::Change(Rows::All))
    }

    /// Whether the entry gives any column that can be set.
    pub fn sets_anything(&self) -> bool {
        self.assignments.iter().any(|assignment| assignment.column.is_editable())
    }

    /// Whether the entry is a sheet's row that is just as it was extracted.
    pub fn is_unedited_sheet_row(&self) -> bool {
        let has_unedited_cells = self.was.as_ref().is_some_and(|was| !was.unedited.is_empty());
        matches!(self.action, Action::Change(_)) && has_unedited_cells && !self.sets_anything()
    }

    pub fn is_from_a_sheet(&self) -> bool {
        matches!(self.source, Source::Sheet { .. })
    }
}

impl Assignment {
    pub fn is_relative(&self) -> bool {
        matches!(self.operation, Operation::Add(_))
    }

    /// Whether the assignment only says what a row already has.
    pub fn repeats(&self, row: &Row<'_>) -> bool {
        match self.operation {
            Operation::Set(_) | Operation::Keep(..) => {
                self.column.is_in_record() && self.number() == self.column.number(row)
            }
            Operation::Confirm => {
                let (cell, written) = (self.column.cell(row), number(&self.written));
                written.is_some() && written == cell.number()
                    || fold(&cell.text().unwrap_or_default()) == fold(&self.written)
            }
            _ => false,
        }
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
        let operation = Operation::SetPortrait(PortraitSource::File(picture.to_vec()));
        let mut edit =
            TableEdit::new(&CHAMPION_TABLE, None, Action::Change(Rows::One(champion, 0..0)), Source::Entry, 0..0);
        edit.assignments.push(Assignment { column, operation, written: String::new(), key_span: 0..0, span: 0..0 });
        Self { edits: vec![edit], ..Self::default() }
    }
}

impl Mod {
    /// The name with the version.
    pub(crate) fn title(&self) -> String {
        self.version.iter().fold(self.name.clone(), |name, version| format!("{name} {version}"))
    }
}
