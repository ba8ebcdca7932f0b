//! One edit of the world as keys and values, and what those do to a row.

use std::collections::HashMap;
use std::ops::Range;

use crate::diagnostic::{Code, Term, message};
use crate::edit::edits::Written;
use crate::game::world::Tower;
use crate::game::{Game, ITEMS, MONSTERS, TOWERS, WorldColumn, WorldRow, WorldTable};
use crate::text::{Mistake, Mistakes, Placed, absolute, choose, fold, number, number_in, plural, quote, relative};

/// Which table an entry is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Monsters,
    Items,
    Towers,
}

/// A key and its value.
pub type Pair<'a> = (Written<'a>, Written<'a>);

#[derive(Clone, Debug)]
pub struct Entry<'a> {
    pub span: Range<usize>,
    pub pairs: Vec<Pair<'a>>,
}

/// What an entry does, and to which rows.
pub struct Selection {
    /// Every tower, if it names none.
    pub towers: Range<usize>,
    pub rows: Rows,
    pub is_removal: bool,
}

pub enum Rows {
    /// With the place where it is written.
    Slot(usize, Range<usize>),
    New,
    Every,
}

impl Kind {
    /// The table that a phrase starts with, or a heading in TOML names: `monsters`, or `monster`.
    pub fn called(name: &str) -> Option<Self> {
        let is_called = |names: [&str; 2]| names.contains(&fold(name).as_str());
        let monsters = is_called([MONSTERS.name, MONSTERS.row_name]).then_some(Self::Monsters);
        monsters.or(is_called([ITEMS.name, ITEMS.row_name]).then_some(Self::Items))
    }

    /// The key that a sheet's column is for.
    pub fn key_called(self, written: &str) -> Result<&'static str, Mistake> {
        let (column, actions): (_, &[&str]) = match self {
            Self::Monsters => (MONSTERS.column(written).map(|column| column.name), &["remove", "joins"]),
            Self::Items => (ITEMS.column(written).map(|column| column.name), &["remove"]),
            Self::Towers => (TOWERS.column(written).map(|column| column.name), &[]),
        };
        actions.iter().copied().find(|action| *action == fold(written)).map_or(column, Ok)
    }
}

impl<'a> Entry<'a> {
    /// The value that has this key.
    pub fn get(&self, key: &str) -> Option<&Written<'a>> {
        self.pairs.iter().find(|(written, _)| fold(written.text) == key).map(|(_, value)| value)
    }

    pub fn take(&mut self, key: &str) -> Option<Written<'a>> {
        let place = self.pairs.iter().position(|(written, _)| fold(written.text) == key)?;
        Some(self.pairs.remove(place).1)
    }

    /// Whether it gives this key a value that is not `+=` or `-=`.
    pub fn sets(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| relative(value.text).is_none())
    }

    pub fn require(&self, keys: &[&str], what: &str) -> Result<(), Mistake> {
        match keys.iter().find(|key| !self.sets(key)) {
            Some(key) => Err(Mistake::of(
                Code::Missing,
                format!("{what} needs `{key}`"),
                format!("give it {}; or give the `slot` of the one to change", keys.join(", ")),
            )),
            None => Ok(()),
        }
    }

    /// Takes out the keys that select. Without a slot, an entry that has any of `new_keys` adds a row.
    pub fn select(&mut self, game: &Game, new_keys: &[&str]) -> Result<Selection, Mistake> {
        let edition = game.edition();
        let tower = self.take("tower").map(|name| edition.find_tower(name.text).at(&name.span)).transpose()?;
        let is_removal = self.take("remove").map(|flag| is_yes(flag.text).at(&flag.span)).transpose()?.unwrap_or(false);
        let rows = match self.take("slot") {
            Some(slot) if fold(slot.text) == "new" && !is_removal => Rows::New,
            Some(slot) => {
                Rows::Slot(number_in(slot.text, 0..=u16::MAX.into(), "slot").at(&slot.span)? as usize, slot.span)
            }
            None if !is_removal && new_keys.iter().any(|key| self.sets(key)) => Rows::New,
            None => Rows::Every,
        };
        if let Some((key, _)) =
            self.pairs.iter().find(|(key, _)| ["tower", "slot", "remove"].contains(&fold(key.text).as_str()))
        {
            return Err(Mistake::given_twice(&quote(key.text)).at(&key.span));
        }
        let towers = match (tower, &rows) {
            (Some(tower), _) => tower..tower + 1,
            (None, Rows::Every) if !is_removal || !self.pairs.is_empty() => 0..edition.towers().len(),
            (None, _) => {
                let help = message!["add one; ", Term::List("towers"), " lists them"];
                return Err(Mistake::of(Code::Missing, "`tower` is missing", help));
            }
        };
        if matches!(rows, Rows::Every) && !is_removal && self.pairs.is_empty() {
            return Err(Mistake::of(Code::Missing, "this sets nothing", "add a field, as in `level+=2`"));
        }
        Ok(Selection { towers, rows, is_removal })
    }
}

fn is_yes(written: &str) -> Result<bool, Mistake> {
    let words =
        [("true", true), ("false", false), ("yes", true), ("no", false), ("1", true), ("0", false), ("x", true)];
    choose("`remove` value", written, words).map_err(|mistake| mistake.or_help(|_| "give true or false".into()))
}

/// The row in a slot, unless there is none or an earlier entry removed it.
pub fn in_slot<R: Copy>(table: &WorldTable<R>, tower: &Tower, rows: &[Option<R>], slot: usize) -> Result<R, Mistake> {
    let id = tower.name.id;
    let cause = match rows.get(slot) {
        Some(Some(row)) => return Ok(*row),
        Some(None) => format!("{id} {} {slot} is removed further up", table.row_name),
        None => format!("{id} has {}, so slot {slot} is out of range", plural(rows.len(), table.row_name)),
    };
    let help = message![Term::List(table.name), " lists the slots; to add one, leave the slot out"];
    Err(Mistake::of(Code::OutOfRange, cause, help))
}

/// The values that rows have been given by their slots, so that none gets two.
#[derive(Debug, Default)]
pub struct Given(HashMap<(&'static str, usize, usize, &'static str), Option<i64>>);

/// A row that an entry is applied to.
pub struct Target<'a, R: 'static> {
    pub game: &'a Game,
    pub table: &'static WorldTable<R>,
    pub tower: &'a Tower,
    pub slot: usize,
    pub notes: &'a mut Vec<String>,
}

impl<R: Clone> Target<'_, R> {
    fn name(&self) -> String {
        format!("{} {} {}", self.tower.name.id, self.table.row_name, self.slot)
    }

    fn number(&self, column: &WorldColumn<R>, record: &R) -> Option<i64> {
        (column.cell)(&self.row(record)).number()
    }

    fn row<'r>(&'r self, record: &'r R) -> WorldRow<'r, R> {
        WorldRow { game: self.game, tower: self.tower, slot: self.slot, record }
    }

    /// Sets each field. `why_fixed` tells of an editable column that this row cannot change, and what to do instead.
    ///
    /// A column that is worked out may be given too, as it is in a sheet, if it is as it was or as it now comes out.
    pub fn assign(
        &mut self,
        record: &mut R,
        pairs: &[Pair<'_>],
        why_fixed: impl Fn(&str) -> Option<&'static str>,
    ) -> Result<(), Mistake> {
        let before = record.clone();
        let mut mistakes = Mistakes::default();
        let mut worked_out = Vec::new();
        for (key, value) in pairs {
            let Some(column) = mistakes.keep(self.table.column(key.text).at(&key.span)) else { continue };
            match (&column.edit, why_fixed(column.name)) {
                (Some(edit), None) => {
                    let number = mistakes.keep(self.read(column, record, value));
                    if let Some(number) = number.filter(|number| *number != self.number(column, record)) {
                        (edit.set)(record, number);
                    }
                }
                (_, why) => worked_out.push((column, value, why)),
            }
        }
        for (column, value, why) in worked_out {
            if !(self.has(column, &before, value)? || self.has(column, record, value)?) {
                let cause = format!("`{}` of {} cannot be set", column.name, self.name());
                let help = why.unwrap_or("it is worked out from the other fields: change those, or leave it out");
                mistakes.add(Mistake::of(Code::Conflict, cause, help).at(&value.span));
            }
        }
        mistakes.finish()
    }

    /// A value that the row has already is taken even if no edit could give it.
    fn read(&mut self, column: &WorldColumn<R>, record: &R, value: &Written<'_>) -> Result<Option<i64>, Mistake> {
        let present = self.number(column, record);
        let text = absolute(value.text, present.unwrap_or(0)).at(&value.span)?;
        let Some(edit) = column.edit.as_ref().filter(|_| present.is_none() || number(&text) != present) else {
            return Ok(present);
        };
        let what = if relative(value.text).is_some() {
            format!("{}'s {}", self.name(), column.name)
        } else {
            column.name.to_owned()
        };
        edit.parse(&what, &text, self.game, self.notes).at(&value.span)
    }

    /// Whether a row has this value in this column.
    fn has(&mut self, column: &WorldColumn<R>, record: &R, value: &Written<'_>) -> Result<bool, Mistake> {
        if column.edit.is_some() {
            return Ok(self.read(column, record, value)? == self.number(column, record));
        }
        let cell = (column.cell)(&self.row(record));
        let is_same_number = number(value.text).is_some() && number(value.text) == cell.number();
        Ok(is_same_number || fold(&cell.text().unwrap_or_default()) == fold(value.text))
    }

    /// Whether a row has every one of these values. They narrow a removal.
    pub fn matches(&mut self, record: &R, pairs: &[Pair<'_>]) -> Result<bool, Mistake> {
        let mut is_match = true;
        for (key, value) in pairs {
            is_match &= self.has(self.table.column(key.text).at(&key.span)?, record, value)?;
        }
        Ok(is_match)
    }

    /// Refuses a field that an earlier entry, or another key of this one, gave another value. `record` has this one's.
    pub fn give_once(&mut self, given: &mut Given, record: &R, pairs: &[Pair<'_>]) -> Result<(), Mistake> {
        for (key, value) in pairs.iter().filter(|(_, value)| relative(value.text).is_none()) {
            let column = self.table.column(key.text)?;
            if column.edit.is_none() || column.name == "hp" {
                continue;
            }
            let notes = self.notes.len();
            let number = self.read(column, record, value)?;
            self.notes.truncate(notes);
            let first = *given.0.entry((self.table.name, self.tower.number, self.slot, column.name)).or_insert(number);
            let is_overruled = column.name != "carries" && number != self.number(column, record);
            if first != number || is_overruled {
                let cause = format!("{} of {} is given two values", column.name, self.name());
                return Err(Mistake::of(Code::Duplicate, cause, "keep one of them").at(&value.span));
            }
        }
        Ok(())
    }
}
