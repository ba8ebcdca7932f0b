//! What an entry's keys and values do to one row.

use std::collections::HashMap;

use super::entry::Pair;
use crate::diagnostic::{Code, Term, message};
use crate::edit::edits::Written;
use crate::game::world::Tower;
use crate::game::{Game, WorldColumn, WorldRow, WorldTable};
use crate::text::{Mistake, Mistakes, Placed, absolute, fold, number, quote, relative};

/// The values that rows have been given by their slots, so that none gets two. They are by row and column.
pub type Given = HashMap<(String, &'static str), Option<i64>>;

/// A row that an entry is applied to.
pub struct Target<'a, R: 'static> {
    pub game: &'a Game,
    pub table: &'static WorldTable<R>,
    pub tower: &'a Tower,
    pub slot: usize,
    pub notes: &'a mut Vec<String>,
    /// `None` for an entry that is for many rows, which a later one may overrule.
    pub given: Option<&'a mut Given>,
}

impl<R: Clone> Target<'_, R> {
    pub fn name(&self) -> String {
        format!("{} {} {}", self.tower.name.id, self.table.row_name, self.slot)
    }

    fn row<'r>(&'r self, record: &'r R) -> WorldRow<'r, R> {
        WorldRow { game: self.game, tower: self.tower, slot: self.slot, record }
    }

    fn number(&self, column: &WorldColumn<R>, record: &R) -> Option<i64> {
        (column.cell)(&self.row(record)).number()
    }

    /// Sets each field. A column that is worked out may be given too, as it is in a sheet, if it is as it was or as it
    /// now comes out.
    pub fn assign(&mut self, record: &mut R, pairs: &[Pair<'_>]) -> Result<(), Mistake> {
        let before = record.clone();
        let mut mistakes = Mistakes::default();
        let mut assigned = Vec::new();
        let mut worked_out = Vec::new();
        for (key, value) in pairs {
            let column = self.table.column(key.text).at(&key.span)?;
            match column.setter(self.game, self.tower) {
                Ok(set) => {
                    let Some(number) = mistakes.keep(self.read(column, record, value)) else { continue };
                    if number != self.number(column, record) {
                        set(record, number);
                    }
                    assigned.extend(relative(value.text).is_none().then_some((column, number, value)));
                }
                Err(why) => worked_out.push((column, why, value)),
            }
        }
        for (column, number, value) in assigned {
            mistakes.keep(self.give_once(column, number, record).at(&value.span));
        }
        for (column, why, value) in worked_out {
            if !(self.has(column, &before, value)? || self.has(column, record, value)?) {
                let cause = format!("`{}` of {} cannot be set", column.name, self.name());
                mistakes
                    .add(Mistake::of(Code::Conflict, cause, format!("leave it out or empty: {why}")).at(&value.span));
            }
        }
        mistakes.finish()
    }

    /// Refuses a field that an earlier entry gave another value, or that another key of this one has overruled.
    fn give_once(&mut self, column: &WorldColumn<R>, number: Option<i64>, record: &R) -> Result<(), Mistake> {
        let name = self.name();
        let first =
            self.given.as_mut().map_or(number, |given| *given.entry((name.clone(), column.name)).or_insert(number));
        if first == number && number == self.number(column, record) {
            return Ok(());
        }
        Err(Mistake::of(Code::Duplicate, format!("{} of {name} is given two values", column.name), "keep one of them"))
    }

    /// A value that the row has already is taken even if no edit could give it.
    fn read(&mut self, column: &WorldColumn<R>, record: &R, value: &Written<'_>) -> Result<Option<i64>, Mistake> {
        if relative(value.text).is_some() {
            column.require_number().at(&value.span)?;
        }
        let present = self.number(column, record);
        let text = absolute(value.text, present.unwrap_or(0)).at(&value.span)?;
        if present.is_some() && number(&text) == present {
            return Ok(present);
        }
        let is_relative = relative(value.text).is_some();
        let what = if is_relative { format!("{}'s {}", self.name(), column.name) } else { column.name.to_owned() };
        column.parse(&what, &text, self.game, self.notes).at(&value.span)
    }

    /// Whether a row has this value in this column.
    fn has(&mut self, column: &WorldColumn<R>, record: &R, value: &Written<'_>) -> Result<bool, Mistake> {
        if column.is_ever_editable() {
            return Ok(self.read(column, record, value)? == self.number(column, record));
        }
        let cell = (column.cell)(&self.row(record));
        let is_same_number = number(value.text).is_some() && number(value.text) == cell.number();
        Ok(is_same_number || fold(&cell.text().unwrap_or_default()) == fold(value.text))
    }

    /// The first of these values that a row does not have. They narrow a removal.
    pub fn mismatch<'p>(&mut self, record: &R, pairs: &'p [Pair<'p>]) -> Result<Option<&'p Pair<'p>>, Mistake> {
        let mut first = None;
        for pair @ (key, value) in pairs {
            if !self.has(self.table.column(key.text).at(&key.span)?, record, value)? {
                first = first.or(Some(pair));
            }
        }
        Ok(first)
    }

    /// Refuses to remove a row by its slot if the entry describes another.
    pub fn require_match(&mut self, record: &R, pairs: &[Pair<'_>]) -> Result<(), Mistake> {
        let Some((key, value)) = self.mismatch(record, pairs)? else { return Ok(()) };
        let cause = format!(
            "{} does not have {} as its {}, and so is not removed",
            self.name(),
            quote(value.text),
            quote(key.text)
        );
        let help = message!["slots move as rows come and go; ", Term::List(self.table.name), " lists them as they are"];
        Err(Mistake::of(Code::Conflict, cause, help).at(&value.span))
    }
}
