//! Splits a CSV sheet into rows and cells with their spans, and finds its heading row.

use std::ops::Range;

use super::reader::Written;
use crate::diagnostic::Code;
use crate::game::{CELLS, CHAMPION_TABLE, OBJECT_TABLE, QUEST_TOML, RENAME, RowKind, TABLES, Table, View};
use crate::release::Edition;
use crate::text::{Mistake, fold};

pub const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down the heading is looked for, below any title rows.
const HEADING_SEARCH_ROWS: usize = 20;
pub const KEY_COLUMNS: [&str; 3] = ["index", "name", "champion"];
/// The heading of the index column in printed lists.
pub const INDEX_MARK: &str = "#";

pub struct Row {
    pub cells: Vec<SheetCell>,
    pub span: Range<usize>,
    /// Whether the last cell has an unclosed quote, and so runs to the end of the file.
    pub is_unclosed: bool,
}

pub struct SheetCell {
    pub text: String,
    pub span: Range<usize>,
}

/// How a sheet is split, and which of its rows is the heading.
#[derive(Clone, Copy)]
pub struct Shape {
    pub delimiter: u8,
    pub heading: usize,
}

impl Row {
    /// A cell, unless it is empty.
    pub fn non_empty_cell(&self, column: usize) -> Option<Written<'_>> {
        let cell = self.cells.get(column).filter(|cell| !cell.text.is_empty())?;
        Some(Written { text: &cell.text, span: cell.span.clone() })
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.text.as_str()).filter(|text| !text.is_empty())
    }

    /// The table that a sheet with this heading edits.
    pub fn table(&self, edition: Edition) -> Result<&'static Table, Mistake> {
        let has = |name: &str| self.filled().any(|cell| fold(cell) == name);
        let has_column_of = |table: &Table| table.columns.iter().any(|column| has(&fold(column.name)));
        let names_champions = KEY_COLUMNS.into_iter().any(has) || self.filled().any(|cell| cell == INDEX_MARK);
        let has_slots = has("slot") || has("tower") && (has("object") || has("code") || !names_champions);
        let names_objects = has("code") || has("name") && !has_column_of(&CHAMPION_TABLE);
        // Monsters and items both have slots, so look for a column that only one of those tables has.
        let has_own_column = |table: &Table| {
            let others = || TABLES.iter().filter(|other| other.has_slots() && **other != table);
            let is_own = |cell: &str| others().all(|other| other.column(cell, edition).is_err());
            self.filled().any(|cell| table.column(cell, edition).is_ok() && is_own(cell))
        };
        let suits = |table: &&Table| match table.rows {
            RowKind::Towers => has("id") && has("floors"),
            RowKind::Slots { .. } => has_slots && has_own_column(table),
            RowKind::Objects(_) => !has_slots && names_objects && has_column_of(table),
            RowKind::Champions | RowKind::Cells | RowKind::Numbered(_) => false,
        };
        let is_of_a_cell = |name: &str| {
            let has_it = |table: &Table| table.column(name, edition).is_ok();
            has_it(&CELLS) && !TABLES.iter().any(|other| other.has_slots() && has_it(other))
        };
        if ["tower", "floor", "x", "y"].into_iter().all(has)
            && !names_champions
            && !has("slot")
            && self.filled().any(is_of_a_cell)
        {
            return Ok(&CELLS);
        }
        if has("tower") && ["action", "way", "gem"].into_iter().any(has) {
            let cause = "switches, triggers, entrances and gems cannot be edited in a sheet";
            return Err(Mistake::of(Code::WrongKind, cause, format!("use TOML, as in {QUEST_TOML}")).at(&self.span));
        }
        match TABLES.iter().copied().find(suits) {
            None if has_slots => {
                let help = "add a column `level` for monsters, or `object` for items; it may be empty";
                Err(Mistake::of(Code::Ambiguous, "the rows could be either monsters or items", help).at(&self.span))
            }
            None if has("code") && has(RENAME) => Ok(&OBJECT_TABLE),
            table => Ok(table.unwrap_or(&CHAMPION_TABLE)),
        }
    }

    /// A line of TOML has a `=` or a comment, and a heading has neither.
    fn could_be_heading(&self) -> bool {
        let is_toml = |text: &str| text.contains('=') || text.starts_with('#') && text != INDEX_MARK;
        self.cells.len() > 1 && !self.filled().any(is_toml)
    }
}

/// Guesses the delimiter and heading row that give the most known column names. `None` if none is found.
pub fn sniff(text: &str) -> Option<Shape> {
    let columns = TABLES.iter().flat_map(|table| table.columns_in(View::Sheet, Edition::Extended));
    let names: Vec<String> = columns.map(|column| column.name).chain(KEY_COLUMNS).map(fold).collect();
    let is_column = |cell: &&str| !cell.contains(['[', '"', '#']) && names.contains(&fold(cell));
    let candidates = DELIMITERS.iter().flat_map(|&delimiter| {
        let first_rows = rows(text, delimiter).take(HEADING_SEARCH_ROWS).enumerate();
        let headings = first_rows.filter(|(_, row)| row.could_be_heading() && !is_toml_comment(row, text));
        headings.map(move |(heading, row)| (row.filled().filter(is_column).count(), Shape { delimiter, heading }))
    });
    let best = candidates.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|(columns, _)| *columns > 0).map(|(_, shape)| shape)
}

/// Whether a row is a TOML comment. A sheet's heading may start with `#` too, for the index column, so the row
/// counts as a comment only if some line of the file starts with `[`.
fn is_toml_comment(row: &Row, text: &str) -> bool {
    text[row.span.clone()].contains('#') && text.lines().any(|line| line.trim_start().starts_with('['))
}

/// The rows that hold anything.
pub fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let all = std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        reader.read_record(&mut record).ok().filter(|is_read| *is_read)?;
        let line = text.get(start..reader.position().byte() as usize)?;
        let start = start + line.len() - line.trim_start_matches('\n').len();
        let span = start..start + line.trim_matches('\n').len();
        let (places, is_unclosed) = cell_spans(text, &span, delimiter);
        let places = places.into_iter().chain(std::iter::repeat(span.clone()));
        let cells = record.iter().zip(places).map(|(cell, span)| SheetCell { text: unquoted(cell).to_owned(), span });
        Some(Row { cells: cells.collect(), span, is_unclosed })
    });
    all.filter(|row| row.is_unclosed || row.filled().next().is_some())
}

/// Strips a cell's quotes, which the csv crate keeps if a space precedes them.
fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, str::trim)
}

/// The span of each cell, and whether the last has an unclosed quote. The csv crate reports neither.
fn cell_spans(text: &str, row: &Range<usize>, delimiter: u8) -> (Vec<Range<usize>>, bool) {
    let mut spans = Vec::new();
    let mut start = row.start;
    let mut is_quoted = false;
    // A `"` starts quoted text only at the start of a cell, or right after a closing `"`, as in the escape `""`.
    let mut may_open_at = start;
    for offset in row.clone() {
        match text.as_bytes()[offset] {
            b'"' if is_quoted || offset == may_open_at => {
                is_quoted = !is_quoted;
                may_open_at = offset + 1;
            }
            byte if byte == delimiter && !is_quoted => {
                spans.push(start..offset);
                start = offset + 1;
                may_open_at = start;
            }
            _ => {}
        }
    }
    spans.push(start..row.end);
    (spans, is_quoted)
}
