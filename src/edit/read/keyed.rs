//! Which cell, switch, trigger or entrance an entry is for. These rows are never added or removed.

use super::reader::{Entry, REMOVE, Reader, Written};
use super::target::Target;
use crate::diagnostic::{Code, Term, message};
use crate::edit::changes::{Action, Rows};
use crate::extract::export::{WAS, place_of_cell};
use crate::game::world::{CELL_BYTES, Cell, Position, Tower};
use crate::game::{CELLS, Column, ColumnKind, KIND, Record, Row, RowKind, Store, Table};
use crate::text::{Mistake, Placed, fold, list_with, number, number_in, quote};

impl Reader<'_> {
    /// Removes the keys that name the row, and returns the entry's target.
    pub(super) fn keyed_row(&self, table: &Table, entry: &mut Entry<'_>) -> Result<Target, Mistake> {
        let was = if table.rows == RowKind::Cells { entry.take(WAS)? } else { None };
        self.require_editable(table, entry)?;
        let tower = if table.is_in_towers() { entry.take("tower")? } else { None };
        let tower = tower.map(|name| self.game.edition().find_tower(name.text).at(&name.span)).transpose()?;
        let keys = &table.key_columns()[usize::from(table.is_in_towers())..];
        if entry.conditions.is_some() && keys.iter().all(|key| entry.get(key.name).is_none()) {
            return Ok(Target { tower, ..Target::change(Rows::All) });
        }
        let missing = |key: &str| {
            let all = Vec::from_iter(table.key_columns().iter().map(|key| quote(key.name)));
            let help = format!("give {}; or select {} with `where` alone", list_with("and", &all), table.name);
            Mistake::of(Code::Missing, format!("`{key}` is missing"), help)
        };
        if table.is_in_towers() && tower.is_none() {
            return Err(missing("tower"));
        }
        let values: Vec<Written<'_>> =
            keys.iter().map(|key| entry.take(key.name)?.ok_or_else(|| missing(key.name))).collect::<Result<_, _>>()?;
        let in_tower = tower.map(|tower| &self.game.world().towers[tower]);
        let span = values[0].span.clone();
        let number = match in_tower.filter(|_| table.rows == RowKind::Cells) {
            Some(tower) => self.cell_number(tower, &values, was, entry)?,
            None => self.row_number(table, in_tower, &keys[0], values[0].text).at(&span)?,
        };
        Ok(Target { tower, action: Action::Change(Rows::One(number, span)), name_warning: None })
    }

    fn require_editable(&self, table: &Table, entry: &mut Entry<'_>) -> Result<(), Mistake> {
        if table.store == Store::Sockets {
            let help = format!("edit it as a `{}`, whose `kind` is `socket`", CELLS.row_name);
            return Err(Mistake::of(Code::WrongKind, "a socket is a cell of its tower", help));
        }
        if let Some(flag) = entry.take(REMOVE)? {
            let help = match table.store {
                Store::Cells => "give it `kind = \"floor\"` instead",
                _ => "change it instead; a switch or a trigger can have `action = \"nothing\"`",
            };
            return Err(Mistake::of(Code::WrongKind, format!("{} cannot be removed", table.name), help).at(&flag.span));
        }
        if self.game.is_save() && !table.is_in(self.game) {
            let cause = format!("a save does not hold the {}", table.name.replace('_', " "));
            return Err(Mistake::of(Code::NotInCopy, cause, "patch its game instead; that changes saved games too"));
        }
        table.require_own(self.game)
    }

    fn row_number(&self, table: &Table, tower: Option<&Tower>, key: &Column, written: &str) -> Result<usize, Mistake> {
        let rows = table.rows_of(self.game, tower);
        if key.kind == ColumnKind::Number {
            return Ok(number_in(written, 0..=rows.len() as i64 - 1, key.name)? as usize);
        }
        let words = Vec::from_iter(rows.iter().filter_map(|row| key.cell(row).text()));
        let row = rows.iter().zip(&words).find(|(_, word)| fold(word) == fold(written));
        row.map(|(row, _)| row.number).ok_or_else(|| {
            let whose = tower.map_or("this copy".to_owned(), |tower| tower.name.to_string());
            let cause = format!("{whose} has no {} {}", table.row_name.replace('_', " "), quote(written));
            let choices = list_with("or", &Vec::from_iter(words.iter().map(|word| quote(word))));
            Mistake::of(
                Code::UnknownName,
                cause,
                message![format!("choose {choices}; "), Term::List(table.name), " lists them"],
            )
        })
    }

    /// `values` are the cell's floor, x and y.
    fn cell_number(
        &self,
        tower: &Tower,
        values: &[Written<'_>],
        was: Option<Written<'_>>,
        entry: &mut Entry<'_>,
    ) -> Result<usize, Mistake> {
        let value = |at: usize| {
            let (Written { text, span }, key) = (&values[at], CELLS.key_columns()[at + 1].name);
            number_in(text, 0..=u8::MAX.into(), key).map(|number| number as u8).at(span)
        };
        let position = Position { floor: value(0)?, x: value(1)?, y: value(2)? };
        if let Some(was) = was {
            let (place, cell) = read_was(&was)?;
            let extracted =
                Row { game: self.game, tower: Some(tower), number: 0, record: Record::Cell(position, cell) };
            // A row that is copied or moved to another cell gives that cell all its values.
            if place.eq_ignore_ascii_case(&place_of_cell(&extracted)) {
                self.drop_unedited(&extracted, entry);
            }
        }
        if !entry.pairs.is_empty() {
            tower.require_intact_map()?;
        }
        let index = tower.map.index(position).ok_or_else(|| {
            let (cause, help) = tower.map.why_outside(position);
            Mistake::of(Code::OutOfRange, cause, help)
        })?;
        Ok(index / CELL_BYTES)
    }

    /// Drops the values of a sheet's row that are as they were `extracted`, so that only edits are applied. A row with a
    /// new kind keeps the values that this kind has too.
    fn drop_unedited(&self, extracted: &Row<'_>, entry: &mut Entry<'_>) {
        let read = |key: &Written<'_>, value: &Written<'_>| {
            let column = CELLS.column(key.text, self.game.edition()).ok().filter(|column| column.is_in_record())?;
            Some((column, column.parse(self.game, value.text, &mut Vec::new()).ok()?))
        };
        let mut with_new_kind = *extracted;
        for (column, kind) in
            entry.pairs.iter().filter(|(key, _)| fold(key.text) == KIND).filter_map(|(key, value)| read(key, value))
        {
            if kind != column.number(extracted) {
                column.store(&mut with_new_kind.record, kind);
            }
        }
        let has_new_kind = with_new_kind.record != extracted.record;
        entry.pairs.retain(|(key, value)| {
            read(key, value).is_none_or(|(column, number)| {
                number != column.number(extracted) || has_new_kind && column.why_fixed(&with_new_kind).is_none()
            })
        });
    }
}

/// The place and the cell that a sheet's row was extracted from.
fn read_was<'a>(was: &Written<'a>) -> Result<(&'a str, Cell), Mistake> {
    let parts = was.text.rsplit_once(' ').and_then(|(place, word)| Some((place, number(word)?.try_into().ok()?)));
    parts.map(|(place, word)| (place, Cell::from_word(word))).ok_or_else(|| {
        let help = "leave it as it was extracted, or empty it to apply every value of the row";
        Mistake::of(Code::Syntax, format!("{} does not describe a cell", quote(was.text)), help).at(&was.span)
    })
}
