//! One edit of the world as keys and values, and which rows it is for.

use std::ops::Range;

use crate::diagnostic::{Code, Term, message};
use crate::edit::edits::Written;
use crate::game::world::Tower;
use crate::game::{Game, ITEMS, MONSTERS, TOWERS, WorldTable};
use crate::text::{Mistake, Placed, choose, fold, number_in, plural, quote, relative};

/// The keys that say which rows an entry is for, and whether it removes them.
const SELECTORS: [&str; 3] = ["tower", "slot", "remove"];
/// Puts a monster in the team of the one in this slot.
pub const JOINS: &str = "joins";

/// Which table an entry is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Monsters,
    Items,
    Towers,
}

/// How an entry was written, which says what one without a slot means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// `monster:…` is for one, and `monsters:…` may be for many.
    Phrase {
        is_plural: bool,
    },
    Toml,
    /// A row repeats what it does not change. Under a column of slots, it is never for many.
    Sheet {
        has_slots: bool,
    },
}

/// A key and its value.
pub type Pair<'a> = (Written<'a>, Written<'a>);

#[derive(Clone, Debug)]
pub struct Entry<'a> {
    pub source: Source,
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
    /// The table that a phrase starts with: `monsters`, or `monster`.
    pub fn of_phrase(subject: &str) -> Option<(Self, Source)> {
        let tables = [(Self::Monsters, MONSTERS.name, MONSTERS.row_name), (Self::Items, ITEMS.name, ITEMS.row_name)];
        let subject = fold(subject);
        let (kind, plural, _) =
            tables.into_iter().find(|(_, plural, singular)| [*plural, *singular].contains(&&*subject))?;
        Some((kind, Source::Phrase { is_plural: subject == plural }))
    }

    /// The key that a user means: a column's name, or one of those that are no column.
    pub fn key_called(self, written: &str) -> Result<&'static str, Mistake> {
        let (column, others) = match self {
            Self::Monsters => (MONSTERS.column(written).map(|column| column.name), [&SELECTORS[..], &[JOINS]].concat()),
            Self::Items => (ITEMS.column(written).map(|column| column.name), SELECTORS.to_vec()),
            Self::Towers => (TOWERS.column(written).map(|column| column.name), Vec::new()),
        };
        match (choose("key", written, others.iter().map(|key| (key, *key))), column) {
            (Ok(key), _) | (_, Ok(key)) => Ok(key),
            (Err(as_other), Err(as_column)) => {
                let as_column = as_column.or_help(|help| message![help, "; or ", others.join(", ")]);
                Err(Mistake::best_guess(&[&as_column, &as_other], &as_column))
            }
        }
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

    pub fn is_from_a_sheet(&self) -> bool {
        matches!(self.source, Source::Sheet { .. })
    }

    pub fn require(&self, keys: &[&str], what: &str) -> Result<(), Mistake> {
        let Some(key) = keys.iter().find(|key| !self.sets(key)) else { return Ok(()) };
        let help = format!("give it {}; or give the `slot` of the one to change", keys.join(", "));
        Err(Mistake::of(Code::Missing, format!("{what} needs `{key}`"), help))
    }

    /// Takes out the keys that select. Without a slot, an entry that has any of `new_keys` adds a row.
    pub fn select<R>(&mut self, game: &Game, table: &WorldTable<R>, new_keys: &[&str]) -> Result<Selection, Mistake> {
        let edition = game.edition();
        let [tower, slot, remove] = SELECTORS.map(|key| self.take(key));
        if let Some(again) = SELECTORS.into_iter().find_map(|key| Some((key, self.get(key)?))) {
            return Err(Mistake::given_twice(&quote(again.0)).at(&again.1.span));
        }
        let tower = tower.map(|name| edition.find_tower(name.text).at(&name.span)).transpose()?;
        let is_removal = remove.map(|flag| is_yes(flag.text).at(&flag.span)).transpose()?.unwrap_or(false);
        let is_new = self.source == Source::Sheet { has_slots: true } || new_keys.iter().any(|key| self.sets(key));
        let rows = match slot {
            Some(slot) => {
                Rows::Slot(number_in(slot.text, 0..=u16::MAX.into(), "slot").at(&slot.span)? as usize, slot.span)
            }
            None if is_new && !is_removal => Rows::New,
            None => {
                self.require_many(table, is_removal)?;
                Rows::Every
            }
        };
        let may_lack_a_tower = matches!(rows, Rows::Every) && !self.pairs.is_empty() && !self.is_from_a_sheet();
        let towers = match tower {
            Some(tower) => tower..tower + 1,
            None if may_lack_a_tower => 0..edition.towers().len(),
            None => {
                let help = message!["add one; ", Term::List(TOWERS.name), " lists them"];
                return Err(Mistake::of(Code::Missing, "`tower` is missing", help));
            }
        };
        Ok(Selection { towers, rows, is_removal })
    }

    /// Refuses an entry without a slot where it may have been forgotten, and would then mean a whole tower.
    fn require_many<R>(&self, table: &WorldTable<R>, is_removal: bool) -> Result<(), Mistake> {
        let is_narrowed = is_removal && !self.pairs.is_empty();
        let help = match self.source {
            Source::Phrase { is_plural: false } if !is_narrowed => {
                format!("add one; to edit them all, write `{}:`", table.name)
            }
            Source::Sheet { has_slots: true } if !is_narrowed => "fill it in, or delete the row".to_owned(),
            _ if !is_removal && self.pairs.is_empty() => "add one, and a field to set".to_owned(),
            _ => return Ok(()),
        };
        Err(Mistake::of(Code::Missing, "`slot` is missing", help))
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
