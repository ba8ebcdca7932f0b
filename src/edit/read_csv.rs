//! Edits from a sheet of champions, monsters or items, as spreadsheets, pandas and R save it. Every row is applied or
//! refused, unless it cannot be data.

use super::edits::{Edits, RENAME, Written};
use super::sheet::{DELIMITERS, INDEX_MARK, KEY_COLUMNS, Row, Shape, rows};
use super::world::{Entry, Kind, Source};
use crate::diagnostic::{Code, message};
use crate::game::{Field, Game, is_spell};
use crate::text::{Mistake, Mistakes, Placed, fold, number, quote, unknown};

/// For people, and for the row numbers that pandas adds.
const IGNORED_COLUMNS: [&str; 4] = ["note", "notes", "comment", "unnamed0"];
/// What a spreadsheet saves in place of a formula that failed.
const FAILED_FORMULAS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"];

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Index,
    Name,
    Field(&'static Field),
    Rename,
    /// Of a table of the world, by its name there.
    World(&'static str),
    Ignored,
    Untitled,
}

struct Reader<'a, 'game> {
    edits: &'a mut Edits<'game>,
    text: &'a str,
    delimiter: char,
    /// `None` for a sheet of champions.
    table: Option<Kind>,
    /// Its heading has a space after a delimiter, so its rows may too.
    is_spaced: bool,
    mistakes: Mistakes,
    /// The first number written with `$`, and the first row that is applied despite its `#`.
    dollar_number: Option<String>,
    marked_row: Option<String>,
    /// The rows that were skipped although they have several cells.
    skipped_rows: Vec<String>,
}

pub fn read(edits: &mut Edits<'_>, text: &str, shape: Shape) -> Result<(), Mistake> {
    let delimiter = shape.delimiter.into();
    let heading = rows(text, shape.delimiter).nth(shape.heading);
    let mut reader = Reader {
        edits,
        text,
        delimiter,
        table: heading.as_ref().map_or(Ok(None), Row::world_table)?,
        is_spaced: heading.is_some_and(|heading| text[heading.span].contains(&format!("{delimiter} "))),
        mistakes: Mistakes::default(),
        dollar_number: None,
        marked_row: None,
        skipped_rows: Vec::new(),
    };
    let mut rows = rows(text, shape.delimiter);
    for title in rows.by_ref().take(shape.heading) {
        let outcome = reader.skip_title(&title);
        reader.mistakes.keep(outcome);
    }
    if let Some(heading) = rows.next() {
        reader.read_table(&heading, rows);
    }
    reader.finish()
}

impl Reader<'_, '_> {
    fn skip_title(&mut self, row: &Row) -> Result<(), Mistake> {
        self.require_closed_quotes(row)?;
        if !self.could_be_data(row) {
            self.note_skipped(row);
            return Ok(());
        }
        let cause = "this row looks like data, but stands above the heading";
        let help = "move the heading back to the top; if this is a title, keep it in one cell";
        Err(Mistake::of(Code::Syntax, cause, help).at(&row.span))
    }

    /// A row whose every cell is misspelt looks like a title.
    fn note_skipped(&mut self, row: &Row) {
        if row.filled().count() > 1 {
            self.skipped_rows.push(quote(&self.text[row.span.clone()]));
        }
    }

    fn read_table(&mut self, heading: &Row, rows: impl Iterator<Item = Row>) {
        self.mistakes.keep(self.require_closed_quotes(heading));
        let Some(columns) = self.columns(heading) else { return };
        let mut is_empty = true;
        for row in rows {
            let closed = self.require_closed_quotes(&row);
            let is_comment = row.cells[0].text.starts_with('#') && !self.could_be_data(&row);
            if closed.is_ok() && is_comment {
                self.note_skipped(&row);
                continue;
            }
            is_empty = false;
            let outcome = closed.and_then(|()| self.read_row(&row, heading, &columns));
            self.mistakes.keep(outcome);
            if self.mistakes.is_full() {
                return;
            }
        }
        if is_empty {
            let help = "add a row for each edit";
            self.mistakes
                .add(Mistake::of(Code::Missing, "the sheet has a heading but no rows", help).at(&heading.span));
        }
    }

    /// The columns up to the last that has a heading; `None` if the rows cannot be read by them.
    fn columns(&mut self, heading: &Row) -> Option<Vec<Column>> {
        let width = heading.cells.iter().rposition(|cell| !cell.text.is_empty())? + 1;
        let mut columns = Vec::new();
        let mut has_unknown = false;
        for cell in &heading.cells[..width] {
            let column = self.mistakes.keep(column(&cell.text, &columns, self.table, self.edits.game).at(&cell.span));
            has_unknown |= column.is_none();
            columns.push(column.unwrap_or(Column::Ignored));
            if self.mistakes.is_full() {
                return None;
            }
        }
        let has_key = self.table.is_some() || columns.contains(&Column::Index) || columns.contains(&Column::Name);
        if !has_key && !has_unknown {
            let help = "add a column `index` or `name`";
            self.mistakes.add(Mistake::of(Code::Missing, "no column says whose row each is", help).at(&heading.span));
        }
        has_key.then_some(columns)
    }

    fn read_row(&mut self, row: &Row, heading: &Row, columns: &[Column]) -> Result<(), Mistake> {
        if let Some(first) = row.written(0).filter(|cell| cell.text.starts_with('#')) {
            self.read_mark(&first, columns[0])?;
        }
        require_width(row, columns.len())?;
        let filled: Vec<_> =
            columns.iter().zip(0..).filter_map(|(column, at)| Some((*column, at, row.written(at)?))).collect();
        for (column, _, value) in &filled {
            if *column == Column::Untitled {
                let untitled =
                    Mistake::of(Code::Missing, "this cell's column has no heading", "name its field, or empty it");
                self.mistakes.add(untitled.at(&value.span));
            } else if value.text.starts_with('$') && matches!(column, Column::Field(_) | Column::World(_)) {
                self.dollar_number.get_or_insert_with(|| quote(value.text));
            }
        }
        let Some(table) = self.table else {
            self.read_champion(row, heading, &filled);
            return Ok(());
        };
        let of_the_table = filled.into_iter().filter(|(column, ..)| matches!(column, Column::World(_)));
        let pairs = of_the_table.filter_map(|(_, at, value)| Some((heading.written(at)?, value))).collect();
        let source = Source::Sheet { has_slots: columns.contains(&Column::World("slot")) };
        self.edits.edit_world(table, Entry { source, span: row.span.clone(), pairs })
    }

    /// `filled` has each cell that holds anything, with its column and the number of that.
    fn read_champion(&mut self, row: &Row, heading: &Row, filled: &[(Column, usize, Written<'_>)]) {
        let key = |wanted| filled.iter().find(|(column, ..)| *column == wanted).map(|(.., cell)| cell);
        let subject = self.edits.champion(key(Column::Index), key(Column::Name), &row.span);
        let subject = self.mistakes.keep(subject);
        for (column, at, value) in filled {
            let outcome = match (column, subject.zip(heading.written(*at))) {
                (Column::Field(_) | Column::Rename, Some((subject, name))) => self.edits.assign(subject, &name, value),
                (Column::Field(field), None) => self.edits.game.parse_value(field, value.text).map(drop),
                _ => continue,
            };
            self.mistakes.keep(outcome.at(&value.span));
        }
    }

    /// A row of data that starts with `#`. Only in a column of notes is that sure to be harmless.
    fn read_mark(&mut self, first: &Written<'_>, column: Column) -> Result<(), Mistake> {
        let (cause, help) = if column == Column::Ignored {
            self.marked_row.get_or_insert_with(|| quote(first.text));
            return Ok(());
        } else if FAILED_FORMULAS.contains(&first.text) {
            (format!("{} is a formula that failed", quote(first.text)), "mend it in the spreadsheet, and save again")
        } else {
            let help = "take out the `#`, or delete the row; if this is a comment, keep it in one cell";
            ("this row starts with `#`, but looks like data".to_owned(), help)
        };
        Err(Mistake::of(Code::Syntax, cause, help).at(&first.span))
    }

    /// A stray quote makes one cell of everything up to the next quote, rows and all.
    fn require_closed_quotes(&self, row: &Row) -> Result<(), Mistake> {
        let holds_rows = |raw: &str| raw.contains('\n') && raw.lines().any(|line| self.is_row_and_not_prose(line));
        let swallowing = row.cells.iter().find(|cell| holds_rows(&self.text[cell.span.clone()]));
        let (cell, cause) = match (row.cells.last().filter(|_| row.is_unclosed), swallowing) {
            (Some(cell), _) => (cell, "this quote is never closed"),
            (None, Some(cell)) => (cell, "this quote runs on over a line's end, and takes in what looks like a row"),
            (None, None) => return Ok(()),
        };
        let help =
            "close it or take it out; keep a note to one line, and in place of a ditto mark write the value again";
        Err(Mistake::of(Code::Syntax, cause, help).at(&cell.span))
    }

    /// Prose has a space after each comma, and seldom starts with a value.
    fn is_row_and_not_prose(&self, line: &str) -> bool {
        let Some((first, rest)) = line.split_once(self.delimiter) else { return false };
        let mut later = rest.split(self.delimiter);
        let is_tight = later.clone().any(|cell| !cell.is_empty() && !cell.starts_with(' '));
        is_tight || self.is_value(first) || (self.is_spaced && later.any(|cell| self.is_value(cell)))
    }

    /// An edit takes two cells: whose it is, and a value. A row from another sheet may have another delimiter.
    fn could_be_data(&self, row: &Row) -> bool {
        let delimiters = DELIMITERS.map(char::from);
        let has_two_values = |cell: &str| cell.split(delimiters).filter(|part| self.is_value(part)).nth(1).is_some();
        match row.filled().count() {
            1 => row.filled().any(has_two_values),
            _ => row.filled().any(|cell| self.is_value(cell) || has_two_values(cell)),
        }
    }

    fn is_value(&self, cell: &str) -> bool {
        let names = self.edits.game.names();
        FAILED_FORMULAS.contains(&cell)
            || number(cell.trim_matches(['#', '"', ' '])).is_some()
            || !names.champions_called(cell).is_empty()
            || !names.objects_called(cell).is_empty()
            || is_spell(cell)
            || self.table.is_some() && self.edits.game.edition().find_tower(cell).is_ok()
    }

    fn finish(self) -> Result<(), Mistake> {
        if let Some(number) = self.dollar_number {
            let note =
                "is read as hexadecimal; in a sheet write 0x, since a spreadsheet takes $ for money and drops it";
            self.edits.notes.push(format!("{number} {note}"));
        }
        if let Some(note) = self.marked_row {
            self.edits.notes.push(format!("the row with the note {note} is applied: `#` does not leave a row out"));
        }
        if let [first, others @ ..] = &self.skipped_rows[..] {
            let more = if others.is_empty() { String::new() } else { format!(", as are {} more", others.len()) };
            self.edits.notes.push(format!("the row {first} is skipped as a title or a comment{more}"));
        }
        self.mistakes.finish()
    }
}

fn column(heading: &str, earlier: &[Column], table: Option<Kind>, game: &Game) -> Result<Column, Mistake> {
    let column = match fold(heading).as_str() {
        _ if heading == INDEX_MARK && table.is_none() => Column::Index,
        // pandas and R put row numbers first, under no name.
        _ if heading.is_empty() && earlier.is_empty() => return Ok(Column::Ignored),
        _ if heading.is_empty() => return Ok(Column::Untitled),
        folded if IGNORED_COLUMNS.contains(&folded) => return Ok(Column::Ignored),
        _ if let Some(table) = table => Column::World(table.key_called(heading)?),
        RENAME => Column::Rename,
        "index" => Column::Index,
        "name" | "champion" => Column::Name,
        _ => Column::Field(field_named(heading, game)?),
    };
    if earlier.contains(&column) {
        return Err(Mistake::given_twice(&format!("the column {}", quote(heading))));
    }
    Ok(column)
}

fn field_named(heading: &str, game: &Game) -> Result<&'static Field, Mistake> {
    Field::named(heading, game.edition()).map_err(|as_field| {
        let as_field = as_field.or_help(|help| {
            message!["without a column `slot` this sheet edits champions, so ", help, ", or call it `notes`"]
        });
        let as_key = unknown("column", heading, &KEY_COLUMNS);
        Mistake::best_guess(&[&as_key], &as_field)
    })
}

fn require_width(row: &Row, width: usize) -> Result<(), Mistake> {
    if row.cells.get(width..).is_some_and(|extra| extra.iter().all(|cell| cell.text.is_empty())) {
        return Ok(());
    }
    let cause = format!("this row has {} cells, but the heading has {width}", row.cells.len());
    let help = "give each column one cell, which may be empty, and quote any cell that holds the separator";
    Err(Mistake::of(Code::Syntax, cause, help).at(&row.span))
}
