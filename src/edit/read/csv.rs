//! Reads edits of any table from CSV, as spreadsheets, pandas and R save it. Every row is applied or rejected, unless
//! it cannot be data.

use super::reader::{Entry, REMOVE, Reader, Written};
use super::sheet::{DELIMITERS, INDEX_MARK, KEY_COLUMNS, Row, Shape, rows};
use super::was_cell::read_was;
use crate::diagnostic::{Code, message};
use crate::edit::changes::Source;
use crate::extract::export::WAS;
use crate::game::{ColumnKind, Game, RENAME, RowKind, Table, View, is_spell};
use crate::text::{Mistake, Mistakes, Placed, fold, number, quote, unknown};

/// Headings of columns to ignore: notes, and the row numbers that pandas adds.
const IGNORED_COLUMNS: [&str; 4] = ["note", "notes", "comment", "unnamed0"];
/// What a spreadsheet saves in place of a formula that failed.
const FAILED_FORMULAS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"];

/// What a sheet's column is for.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    /// An entry's key.
    Key(&'static str),
    Ignored,
    Untitled,
}

struct SheetReader<'a, 'game> {
    reader: &'a mut Reader<'game>,
    text: &'a str,
    delimiter: char,
    table: &'static Table,
    /// Whether the heading has a space after a delimiter, in which case the rows may too.
    is_spaced: bool,
    /// The first number written with `$`, and the first row that is applied despite its `#`.
    dollar_number: Option<String>,
    marked_row: Option<String>,
    /// The rows that were skipped although they have several cells.
    skipped_rows: Vec<String>,
}

impl Reader<'_> {
    pub(super) fn csv(&mut self, text: &str, shape: Shape) -> Result<(), Mistake> {
        let delimiter = shape.delimiter.into();
        let Some(heading) = rows(text, shape.delimiter).nth(shape.heading) else { return Ok(()) };
        let mut sheet = SheetReader {
            table: heading.table(self.game.edition())?,
            reader: self,
            text,
            delimiter,
            is_spaced: text[heading.span.clone()].contains(&format!("{delimiter} ")),
            dollar_number: None,
            marked_row: None,
            skipped_rows: Vec::new(),
        };
        let mut rows = rows(text, shape.delimiter);
        for title in rows.by_ref().take(shape.heading) {
            let outcome = sheet.skip_title(&title);
            sheet.mistakes().keep(outcome);
        }
        sheet.read_table(&heading, rows.skip(1));
        sheet.finish();
        Ok(())
    }
}

impl SheetReader<'_, '_> {
    fn mistakes(&mut self) -> &mut Mistakes {
        &mut self.reader.changes.mistakes
    }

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

    /// Records a skipped row for a warning, since a data row with every cell misspelt looks like a title.
    fn note_skipped(&mut self, row: &Row) {
        if row.filled().count() > 1 {
            self.skipped_rows.push(quote(&self.text[row.span.clone()]));
        }
    }

    fn read_table(&mut self, heading: &Row, rows: impl Iterator<Item = Row>) {
        let closed = self.require_closed_quotes(heading);
        self.mistakes().keep(closed);
        let Some(columns) = self.columns(heading) else { return };
        let extracted = self.table.columns_in(View::Sheet, self.reader.game.edition());
        self.reader.changes.is_a_whole_sheet =
            extracted.iter().all(|column| columns.contains(&Column::Key(column.name)));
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
            self.mistakes().keep(outcome);
            if self.mistakes().is_full() {
                return;
            }
        }
        if is_empty {
            let help = "add a row for each edit";
            self.mistakes()
                .add(Mistake::of(Code::Missing, "the sheet has a heading but no rows", help).at(&heading.span));
        }
    }

    /// The columns up to the last one with a heading. `None` if the rows cannot be read with these columns.
    fn columns(&mut self, heading: &Row) -> Option<Vec<Column>> {
        let width = heading.cells.iter().rposition(|cell| !cell.text.is_empty())? + 1;
        let mut columns = Vec::new();
        let mut has_unknown = false;
        for cell in &heading.cells[..width] {
            let column = column(&cell.text, &columns, self.table, self.reader.game).at(&cell.span);
            let column = self.mistakes().keep(column);
            has_unknown |= column.is_none();
            columns.push(column.unwrap_or(Column::Ignored));
            if self.mistakes().is_full() {
                return None;
            }
        }
        let has_key = self.table.rows != RowKind::Champions
            || ["index", "name"].iter().any(|key| columns.contains(&Column::Key(key)));
        if !has_key && !has_unknown {
            let help = "add a column `index` or `name`";
            self.mistakes().add(
                Mistake::of(Code::Missing, "no column says which champion each row is for", help).at(&heading.span),
            );
        }
        has_key.then_some(columns)
    }

    fn read_row(&mut self, row: &Row, heading: &Row, columns: &[Column]) -> Result<(), Mistake> {
        if let Some(first) = row.non_empty_cell(0).filter(|cell| cell.text.starts_with('#')) {
            self.read_mark(&first, columns[0])?;
        }
        require_width(row, columns.len())?;
        let mut pairs = Vec::new();
        for (at, column) in columns.iter().enumerate() {
            match (column, row.non_empty_cell(at)) {
                (Column::Untitled, Some(value)) => {
                    let untitled =
                        Mistake::of(Code::Missing, "this cell's column has no heading", "name its field, or empty it");
                    self.mistakes().add(untitled.at(&value.span));
                }
                (Column::Key(key), Some(value)) => {
                    if value.text.starts_with('$') && number(value.text).is_some() {
                        self.dollar_number.get_or_insert_with(|| quote(value.text));
                    }
                    pairs.push((Written { text: key, span: heading.cells[at].span.clone() }, value));
                }
                _ => {}
            }
        }
        let table = self.table_of_row(&pairs)?;
        let source = Source::Sheet { has_slots: columns.contains(&Column::Key("slot")) };
        let mut entry = Entry::new(source, row.span.clone(), pairs);
        if table.has_slots() {
            entry.was = entry.take(WAS)?.map(|cell| read_was(table, self.reader.game, &cell)).transpose()?;
        }
        self.reader.entry(table, entry);
        Ok(())
    }

    /// Body armour, gloves and shields have the same columns, so a row's object says which table it is in.
    fn table_of_row(&self, pairs: &[(Written<'_>, Written<'_>)]) -> Result<&'static Table, Mistake> {
        let is_own = |key: &str| self.table.columns.iter().any(|column| column.name == key);
        let object = ["code", "name"].iter().find_map(|wanted| pairs.iter().find(|(key, _)| key.text == *wanted));
        match (&self.table.rows, object, pairs.iter().find(|(key, _)| is_own(key.text))) {
            (RowKind::Objects(_), Some((_, object)), Some((key, _))) => {
                Ok(self.reader.table_of_object(object, &fold(key.text))?.unwrap_or(self.table))
            }
            // A sheet with only `name` and `rename` may list champions or objects.
            (RowKind::Champions, Some((_, name)), _)
                if pairs.iter().all(|(key, _)| ["name", RENAME].contains(&key.text)) =>
            {
                Ok(self.reader.table_of_object(name, RENAME)?.unwrap_or(self.table))
            }
            _ => Ok(self.table),
        }
    }

    /// Handles a data row that starts with `#`, which is sure to be harmless only in a notes column.
    fn read_mark(&mut self, first: &Written<'_>, column: Column) -> Result<(), Mistake> {
        let (cause, help) = if column == Column::Ignored {
            self.marked_row.get_or_insert_with(|| quote(first.text));
            return Ok(());
        } else if FAILED_FORMULAS.contains(&first.text) {
            (format!("{} is a formula that failed", quote(first.text)), "fix it in the spreadsheet, and save again")
        } else {
            let help = "take out the `#`, or delete the row; if this is a comment, keep it in one cell";
            ("this row starts with `#`, but looks like data".to_owned(), help)
        };
        Err(Mistake::of(Code::Syntax, cause, help).at(&first.span))
    }

    /// Rejects a stray quote, which turns everything up to the next quote, including whole rows, into one cell.
    fn require_closed_quotes(&self, row: &Row) -> Result<(), Mistake> {
        let holds_rows = |raw: &str| raw.contains('\n') && raw.lines().any(|line| self.is_row_and_not_prose(line));
        let swallowing = row.cells.iter().find(|cell| holds_rows(&self.text[cell.span.clone()]));
        let (cell, cause) = match (row.cells.last().filter(|_| row.is_unclosed), swallowing) {
            (Some(cell), _) => (cell, "this quote is never closed"),
            (None, Some(cell)) => {
                (cell, "this quote runs past the end of the line, and includes what looks like another row")
            }
            (None, None) => return Ok(()),
        };
        let help =
            "close or delete the quote; keep each note on one line, and write values out instead of using ditto marks";
        Err(Mistake::of(Code::Syntax, cause, help).at(&cell.span))
    }

    /// Prose has a space after each comma, and seldom starts with a value.
    fn is_row_and_not_prose(&self, line: &str) -> bool {
        let Some((first, rest)) = line.split_once(self.delimiter) else { return false };
        let mut later = rest.split(self.delimiter);
        let is_tight = later.clone().any(|cell| !cell.is_empty() && !cell.starts_with(' '));
        is_tight || self.is_value(first) || (self.is_spaced && later.any(|cell| self.is_value(cell)))
    }

    /// Whether a row could be an edit, which needs a key and a value. A pasted row may use another delimiter.
    fn could_be_data(&self, row: &Row) -> bool {
        let delimiters = DELIMITERS.map(char::from);
        let has_two_values = |cell: &str| cell.split(delimiters).filter(|part| self.is_value(part)).nth(1).is_some();
        match row.filled().count() {
            1 => row.filled().any(has_two_values),
            _ => row.filled().any(|cell| self.is_value(cell) || has_two_values(cell)),
        }
    }

    fn is_value(&self, cell: &str) -> bool {
        let names = self.reader.game.names();
        FAILED_FORMULAS.contains(&cell)
            || number(cell.trim_matches(['#', '"', ' '])).is_some()
            || !names.champions_called(cell).is_empty()
            || !names.objects_called(cell).is_empty()
            || is_spell(cell)
            || self.table.is_in_towers() && self.reader.game.edition().find_tower(cell).is_ok()
    }

    fn finish(self) {
        let warnings = &mut self.reader.changes.notes.warnings;
        if let Some(number) = self.dollar_number {
            let note =
                "is read as hexadecimal; in a sheet write 0x, since a spreadsheet takes $ for money and drops it";
            warnings.push(format!("{number} {note}"));
        }
        if let Some(note) = self.marked_row {
            warnings.push(format!("the row that starts with {note} is still applied: `#` does not comment it out"));
        }
        if let [first, others @ ..] = &self.skipped_rows[..] {
            let more = if others.is_empty() { String::new() } else { format!(", as are {} more", others.len()) };
            warnings.push(format!("the row {first} is skipped as a title or a comment{more}"));
        }
    }
}

fn column(heading: &str, earlier: &[Column], table: &Table, game: &Game) -> Result<Column, Mistake> {
    let is_of_champions = table.rows == RowKind::Champions;
    let column = match fold(heading).as_str() {
        _ if heading == INDEX_MARK && is_of_champions => Column::Key("index"),
        // pandas and R put row numbers first, under no name.
        _ if heading.is_empty() && earlier.is_empty() => return Ok(Column::Ignored),
        _ if heading.is_empty() => return Ok(Column::Untitled),
        folded if IGNORED_COLUMNS.contains(&folded) => return Ok(Column::Ignored),
        "champion" if is_of_champions => Column::Key("name"),
        REMOVE if table.has_slots() => Column::Key(REMOVE),
        WAS if table.has_slots() || table.rows == RowKind::Cells => Column::Key(WAS),
        "where" => return Err(Mistake::of(Code::WrongKind, "a sheet cannot select with `where`", "use a TOML file")),
        _ => match table.column(heading, game.edition()) {
            Ok(column) if column.kind == ColumnKind::Portrait => {
                let help = "give portraits in a TOML file";
                return Err(Mistake::of(Code::WrongKind, "a sheet cannot name picture files", help));
            }
            Ok(column) => Column::Key(column.name),
            Err(unknown) if is_of_champions => return Err(unknown_field(heading, unknown)),
            Err(unknown) => return Err(unknown),
        },
    };
    if earlier.contains(&column) {
        return Err(Mistake::given_twice(&format!("the column {}", quote(heading))));
    }
    Ok(column)
}

/// The error for an unknown heading. The sheet may be meant for another table, or the column may hold notes.
fn unknown_field(heading: &str, as_field: Mistake) -> Mistake {
    let as_field = as_field.or_help(|help| {
        message!["without a column `slot` this sheet edits champions, so ", help, ", or call it `notes`"]
    });
    Mistake::best_guess(&[&unknown("column", heading, &KEY_COLUMNS)], &as_field)
}

fn require_width(row: &Row, width: usize) -> Result<(), Mistake> {
    if row.cells.get(width..).is_some_and(|extra| extra.iter().all(|cell| cell.text.is_empty())) {
        return Ok(());
    }
    let cause = format!("this row has {} cells, but the heading has {width}", row.cells.len());
    let help = "give each column one cell, which may be empty, and quote any cell that holds the separator";
    Err(Mistake::of(Code::Syntax, cause, help).at(&row.span))
}
