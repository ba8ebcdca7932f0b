//! Edits from a sheet of champions, as spreadsheets, pandas and R save it.

use std::ops::Range;

use super::edits::{Edits, Written};
use crate::diagnostic::{Code, message};
use crate::game::{FIELDS, Field};
use crate::text::{Mistake, Placed, fold, quote, unknown};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down the heading is looked for, below any title rows.
const HEADING_SEARCH_ROWS: usize = 20;
const KEY_COLUMNS: [&str; 3] = ["index", "name", "champion"];
/// For people, and for the row numbers that pandas adds.
const IGNORED_COLUMNS: [&str; 4] = ["note", "notes", "comment", "unnamed0"];

struct Row {
    cells: Vec<(String, Range<usize>)>,
    span: Range<usize>,
}

/// How a sheet is split, and which of its rows is the heading.
#[derive(Clone, Copy)]
pub struct Shape {
    delimiter: u8,
    heading: usize,
}

/// The shape under which one of the first rows names the most columns; `None` if none names any.
pub fn sniff(text: &str) -> Option<Shape> {
    let names: Vec<String> = FIELDS.iter().map(|field| field.name).chain(KEY_COLUMNS).map(fold).collect();
    // A line of TOML has a `=`, a `[` or a `#`, and a heading has none.
    let is_column = |(cell, _): &&(String, _)| !cell.contains(['=', '[', '"']) && names.contains(&fold(cell));
    let candidates = DELIMITERS.iter().flat_map(|&delimiter| {
        let first_rows = rows(text, delimiter).take(HEADING_SEARCH_ROWS).enumerate();
        let headings =
            first_rows.filter(|(_, row)| row.cells.len() > 1 && !text[row.span.clone()].contains(['#', '=']));
        headings.map(move |(heading, row)| (row.cells.iter().filter(is_column).count(), Shape { delimiter, heading }))
    });
    let best = candidates.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|(columns, _)| *columns > 0).map(|(_, shape)| shape)
}

pub fn read(edits: &mut Edits<'_>, text: &str, shape: Shape) -> Result<(), Mistake> {
    let mut rows = rows(text, shape.delimiter).skip(shape.heading);
    let Some(heading) = rows.next() else { return Ok(()) };
    let columns = columns(&heading, edits)?;
    let width = heading.cells.iter().rposition(|(name, _)| !name.is_empty()).map_or(0, |last| last + 1);
    let mut is_empty = true;
    for row in rows.filter(|row| !row.cells[0].0.starts_with('#')) {
        is_empty = false;
        if row.cells.len() < width || row.cells[width..].iter().any(|(cell, _)| !cell.is_empty()) {
            let cause = format!("this row has {} cells, but the heading has {width}", row.cells.len());
            let help = "give each column one cell, which may be empty, and quote any cell that holds the separator";
            return Err(Mistake::of(Code::Syntax, cause, help).at(&row.span));
        }
        let filled = || columns.iter().zip(0..).filter_map(|(column, at)| Some((column, at, row.written(at)?)));
        let key = |wanted| filled().find(|(column, ..)| **column == wanted).map(|(.., cell)| cell);
        let subject = edits.champion(key(Column::Index).as_ref(), key(Column::Name).as_ref(), &row.span)?;
        for (_, at, value) in filled().filter(|(column, ..)| matches!(column, Column::Field(_) | Column::Untitled)) {
            let untitled =
                || Mistake::of(Code::Missing, "this cell's column has no heading", "name its field, or empty it");
            edits.assign(subject, &heading.written(at).ok_or_else(untitled).at(&value.span)?, &value)?;
        }
    }
    if is_empty {
        return Err(Mistake::of(
            Code::Missing,
            "the sheet has a heading but no rows",
            "add a row for each champion to edit",
        )
        .at(&heading.span));
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Index,
    Name,
    Field(&'static Field),
    Ignored,
    Untitled,
}

fn columns(heading: &Row, edits: &Edits<'_>) -> Result<Vec<Column>, Mistake> {
    let mut columns = Vec::new();
    for (name, span) in &heading.cells {
        let column = match fold(name).as_str() {
            // pandas and R put row numbers first, under no name.
            "" if columns.is_empty() => Column::Ignored,
            "" => Column::Untitled,
            "index" => Column::Index,
            "name" | "champion" => Column::Name,
            folded if IGNORED_COLUMNS.contains(&folded) => Column::Ignored,
            _ => Column::Field(field_named(name, edits).at(span)?),
        };
        if !matches!(column, Column::Ignored | Column::Untitled) && columns.contains(&column) {
            return Err(Mistake::given_twice(&format!("the column {}", quote(name))).at(span));
        }
        columns.push(column);
    }
    if !columns.contains(&Column::Index) && !columns.contains(&Column::Name) {
        return Err(Mistake::of(Code::Missing, "no column says whose row each is", "add a column `index` or `name`")
            .at(&heading.span));
    }
    Ok(columns)
}

fn field_named(heading: &str, edits: &Edits<'_>) -> Result<&'static Field, Mistake> {
    Field::named(heading, edits.game.edition()).map_err(|as_field| {
        let as_field =
            as_field.or_help(|help| message!["a sheet edits champions only, so ", help, ", or call it `notes`"]);
        let as_key = unknown("column", heading, &KEY_COLUMNS);
        Mistake::best_guess(&[&as_key], &as_field)
    })
}

impl Row {
    /// A cell, unless it is empty. An empty cell leaves its field as it is.
    fn written(&self, column: usize) -> Option<Written<'_>> {
        let (text, span) = self.cells.get(column).filter(|(text, _)| !text.is_empty())?;
        Some(Written { text, span: span.clone() })
    }
}

/// The rows that hold anything.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let all = std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        reader.read_record(&mut record).ok().filter(|is_read| *is_read)?;
        let line = text.get(start..reader.position().byte() as usize)?;
        let start = start + line.len() - line.trim_start_matches('\n').len();
        let span = start..start + line.trim_matches('\n').len();
        let mut places = cell_spans(text, &span, delimiter).into_iter();
        // A cell with a space before its opening quote keeps its quotes.
        let clean = |cell: &str| cell.trim().trim_matches('"').trim().to_owned();
        let cells = record.iter().map(|cell| (clean(cell), places.next().unwrap_or(span.clone()))).collect();
        Some(Row { cells, span })
    });
    all.filter(|row| row.cells.iter().any(|(cell, _)| !cell.is_empty()))
}

/// The csv crate gives no place for a cell, so the row is split once more to point at one.
fn cell_spans(text: &str, row: &Range<usize>, delimiter: u8) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut start = row.start;
    let mut is_quoted = false;
    for offset in row.clone() {
        let byte = text.as_bytes()[offset];
        is_quoted ^= byte == b'"';
        if byte == delimiter && !is_quoted {
            spans.push(start..offset);
            start = offset + 1;
        }
    }
    spans.push(start..row.end);
    spans
}
