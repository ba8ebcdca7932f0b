//! Writes the entries for one tower's monsters or items.

use crate::extract::export::{ALL, Objects, REPLACES, WAS, entry, key_lines, line, pair};
use crate::game::{Column, Game, Names, Record, Row, Table, list_checksum};

/// A list is written whole only if it would otherwise need more entries than this.
const FEW_ENTRIES: usize = 24;

pub struct Writer<'a> {
    pub table: &'static Table,
    pub old: &'a Game,
    pub new: &'a Game,
    pub tower: usize,
    pub names: &'a Names,
}

impl<'a> Writer<'a> {
    pub fn old_rows(&self) -> Vec<Row<'a>> {
        self.table.rows_in(self.old, Some(self.tower))
    }

    pub fn row(&self, record: Record) -> Row<'a> {
        Row { game: self.old, tower: Some(&self.old.world().towers[self.tower]), number: 0, record }
    }

    /// The pairs that give a row the values of `to`, for each column that `is_wanted`. A value that no edit can give is
    /// left for the raw bytes.
    pub fn values(&self, to: Record, is_wanted: impl Fn(&Column, Option<i64>) -> bool) -> Vec<String> {
        let row = self.row(to);
        let of_column = |column: &Column| {
            let number = stored(column, &row);
            let is_valid =
                column.parse(self.old, &number.map_or("none".to_owned(), |number| number.to_string()), &mut Vec::new())
                    == Ok(number);
            (is_valid && is_wanted(column, number)).then(|| self.pair(column, number))
        };
        self.table
            .stored_columns(self.old.edition())
            .filter(|column| column.why_fixed(&row).is_none())
            .filter_map(of_column)
            .collect()
    }

    /// The pairs that turn one record into another.
    pub fn changes(&self, from: Record, to: Record) -> Vec<String> {
        self.values(to, |column, number| number != stored(column, &self.row(from)))
    }

    fn pair(&self, column: &Column, number: Option<i64>) -> String {
        pair(column, number, self.old, Objects::ByNameAndCode(self.names))
    }

    /// A row's description, as an inline table.
    pub fn description(&self, row: &Row<'_>, others: &[Row<'_>]) -> String {
        let values = self.table.description(row, others).into_iter().map(|(column, number)| self.pair(column, number));
        inline(&Vec::from_iter(values))
    }

    /// The entry with these `lines` for one of the first copy's `rows`. Empty if there are no lines.
    pub fn of_old_row(&self, rows: &[Row<'_>], slot: usize, lines: Vec<String>) -> String {
        if lines.is_empty() {
            return String::new();
        }
        let was = format!("{WAS} = {}", self.description(&rows[slot], rows));
        entry(self.table.row_name, [key_lines(self.table, &rows[slot], self.names), vec![was], lines].concat())
    }

    pub fn removal(&self, rows: &[Row<'_>], slot: usize) -> String {
        self.of_old_row(rows, slot, vec![line("remove", true)])
    }

    pub fn addition(&self, lines: Vec<String>) -> String {
        entry(self.table.row_name, [self.tower_line()].into_iter().chain(lines))
    }

    /// The entry that replaces the whole list, with one line for each new row.
    pub fn whole_list(&self, rows: impl Iterator<Item = Vec<String>>) -> String {
        let rows = String::from_iter(rows.map(|pairs| format!("  {},\n", inline(&pairs))));
        let checksum = line(REPLACES, list_checksum(&self.old_rows()));
        entry(self.table.row_name, [self.tower_line(), checksum, format!("{ALL} = [\n{rows}]")])
    }

    fn tower_line(&self) -> String {
        line("tower", self.old.edition().towers()[self.tower].id)
    }
}

/// Whether a list is a new one rather than an edited one: few of the old rows are `kept`, and many rows are new.
pub fn is_a_new_list(kept: usize, [old, new]: [usize; 2]) -> bool {
    2 * kept < old.min(new).max(1) && old + new - 2 * kept > FEW_ENTRIES
}

/// A column's stored number. A list shows no hit points for an arrow in flight, but its record has them.
fn stored(column: &Column, row: &Row<'_>) -> Option<i64> {
    row.record.monster().filter(|_| column.name == "hp").map_or(column.number(row), |monster| monster.hp.map(i64::from))
}

fn inline(pairs: &[String]) -> String {
    format!("{{ {} }}", pairs.join(", "))
}
