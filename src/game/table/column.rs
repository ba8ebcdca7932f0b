//! A typed column: its name, its range, and how to read and write it in a record.

use std::ops::{Range, RangeInclusive};

use super::cell::{TableValue, View};
use super::row::{Record, Row};
use crate::diagnostic::Code;
use crate::game::Champion;
use crate::game::quest::Control;
use crate::game::world::{Cell, CellKind};
use crate::release::Edition;
use crate::text::Mistake;

pub(super) const OF_ANOTHER_KIND: &str = "this kind of cell has no such field, so set `kind` too";

/// What a column holds, which decides how its values are written and read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ColumnKind {
    Number,
    /// A signed byte.
    Signed,
    /// Bytes whose meaning is not known.
    Unknown,
    /// An inventory slot. Any code can be stored, but the inventory screen allows only this range and 0.
    Object(RangeInclusive<u8>),
    /// An object in a tower, which must be one that the game has.
    PlacedObject {
        is_optional: bool,
    },
    /// How many of this object a champion carries.
    Count(u8),
    /// A spell's type and power.
    WornSpell,
    /// One spell of the book, or `$FF`.
    Spell,
    /// A set of spells.
    SpellBook,
    /// A monster's body: a byte, or the name of a creature.
    Form,
    /// A number whose first values have these names.
    Named(&'static [&'static str]),
    /// One of these words, which lists and files give in place of its number.
    Words(&'static [&'static str]),
    /// What a switch or a trigger does.
    Action(Control),
    /// The key that a door needs, or `none`.
    Key,
    /// The crystal or gem that fits a socket.
    SocketObject,
    /// A direction in the low two bits. The higher bits hold a champion's place within the cell.
    Facing,
    /// A monster's team and place in it: a byte, or `none`.
    Team,
    /// The slot of another monster, or `none`.
    Teammate,
    /// The number of a tower.
    Tower,
    /// The number of a word in the object text.
    Word,
    /// A corner of a cell.
    Corner,
    /// The name of a champion or an object.
    Name,
    /// A champion's portrait, which an edit gives as the name of a picture file.
    Portrait,
    Text,
}

/// Where a column's value is.
#[derive(Clone, Copy, Debug)]
pub(super) enum Access {
    Champion {
        get: fn(&Champion) -> i64,
        set: fn(&mut Champion, i64),
    },
    /// This byte of the record.
    Byte(usize),
    Record {
        get: fn(&Row<'_>) -> Option<i64>,
        set: fn(&mut Record, Option<i64>),
    },
    /// These bits of a cell, which only some kinds of cell have.
    Bits {
        mask: u16,
        kinds: &'static [CellKind],
    },
    /// Outside the record, such as a name. An edit can set it.
    Elsewhere(fn(&Row<'_>) -> TableValue),
    /// Derived from other values. No edit can set it.
    Derived(fn(&Row<'_>) -> TableValue),
}

/// The editions in which starting a new game overwrites a champion's field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reset {
    Never,
    Always,
    IfExtended,
}

/// One column of a table. A champion's columns are also called its fields.
#[derive(Debug)]
pub struct Column {
    /// The column's name in lists, edits and fighters.
    pub name: &'static str,
    pub kind: ColumnKind,
    pub(super) access: Access,
    /// The lists that have the column.
    pub(super) views: &'static [View],
    /// The minimum and maximum, if the column allows less than the full range of its bytes.
    pub(super) limits: Option<[i64; 2]>,
    /// The cell shown to people, if it differs from the cell that programs get.
    pub(super) for_people: Option<fn(&Row<'_>) -> TableValue>,
    /// Why an edit cannot set the column in a row, if it cannot.
    pub(super) why_fixed: fn(&Row<'_>) -> Option<&'static str>,
    /// Whether the column says what a row is or where it is. People select by such a column more often than they set
    /// it.
    pub says_what_or_where: bool,
    pub(super) reset: Reset,
    pub(super) is_extended_only: bool,
}

/// Builders for declaring a column.
impl Column {
    pub(super) const fn new(name: &'static str, kind: ColumnKind, access: Access) -> Self {
        Self {
            name,
            kind,
            access,
            views: &[View::People, View::Programs, View::Sheet],
            limits: None,
            for_people: None,
            why_fixed: |_| None,
            says_what_or_where: false,
            reset: Reset::Never,
            is_extended_only: false,
        }
    }

    /// A number in one byte of the record.
    pub(super) const fn byte(name: &'static str, byte: usize) -> Self {
        Self::new(name, ColumnKind::Number, Access::Byte(byte))
    }

    pub(super) const fn derived(name: &'static str, cell: fn(&Row<'_>) -> TableValue) -> Self {
        Self::new(name, ColumnKind::Number, Access::Derived(cell))
    }

    pub(super) const fn derived_text(name: &'static str, cell: fn(&Row<'_>) -> TableValue) -> Self {
        Self::new(name, ColumnKind::Text, Access::Derived(cell))
    }

    pub(super) const fn only_in(self, views: &'static [View]) -> Self {
        Self { views, ..self }
    }

    pub(super) const fn what_or_where(self) -> Self {
        Self { says_what_or_where: true, ..self }
    }

    pub(super) const fn within(self, least: i64, most: i64) -> Self {
        Self { limits: Some([least, most]), ..self }
    }

    pub(super) const fn for_people(self, cell: fn(&Row<'_>) -> TableValue) -> Self {
        Self { for_people: Some(cell), ..self }
    }

    pub(super) const fn fixed_if(self, why_fixed: fn(&Row<'_>) -> Option<&'static str>) -> Self {
        Self { why_fixed, ..self }
    }
}

impl Column {
    /// Whether an edition's records have the column.
    pub fn is_in(&self, edition: Edition) -> bool {
        !self.is_extended_only || edition.has_long_records()
    }

    /// Whether starting a new game of this edition overwrites the column, so that only a save keeps an edit.
    pub fn is_reset_in(&self, edition: Edition) -> bool {
        self.reset == Reset::Always || self.reset == Reset::IfExtended && edition.has_spell_boost()
    }

    pub fn is_editable(&self) -> bool {
        !matches!(self.access, Access::Derived(_))
    }

    /// Whether the value is in the record itself.
    pub fn is_in_record(&self) -> bool {
        !matches!(self.access, Access::Derived(_) | Access::Elsewhere(_))
    }

    /// Whether the column is in the set that covers each byte of a record exactly once. Other columns are alternative
    /// views of the same bytes.
    pub fn is_stored(&self) -> bool {
        self.is_in_record() && self.views.contains(&View::Sheet)
    }

    /// Whether programs too get the column's values as words.
    pub fn is_in_words(&self) -> bool {
        matches!(self.kind, ColumnKind::Words(_) | ColumnKind::Action(_) | ColumnKind::Key | ColumnKind::SocketObject)
    }

    pub fn holds_an_object(&self) -> bool {
        matches!(self.kind, ColumnKind::Object(_) | ColumnKind::PlacedObject { .. })
    }

    /// Why an edit cannot set the column in this row, if it cannot.
    pub fn why_fixed(&self, row: &Row<'_>) -> Option<&'static str> {
        if matches!(self.access, Access::Bits { .. }) && self.number(row).is_none() {
            return Some(OF_ANOTHER_KIND);
        }
        (self.why_fixed)(row).or((!self.is_editable()).then_some("it is derived from other fields"))
    }

    /// The stored number, which is never negative. `None` for an empty cell, and for text.
    pub fn number(&self, row: &Row<'_>) -> Option<i64> {
        match (self.access, &row.record) {
            (Access::Champion { get, .. }, Record::Champion(champion)) => Some(get(champion)),
            (Access::Byte(byte), Record::Bytes(bytes)) => Some(bytes[byte].into()),
            (Access::Record { get, .. }, _) => get(row),
            (Access::Bits { mask, kinds }, Record::Cell(_, cell)) => {
                kinds.contains(&cell.kind()).then(|| ((cell.word() & mask) >> mask.trailing_zeros()).into())
            }
            (Access::Elsewhere(cell) | Access::Derived(cell), _) => cell(row).number(),
            _ => unreachable!("`{}` is a column of another table", self.name),
        }
    }

    /// The number that a list shows to people, if the column has a cell of its own for them.
    pub fn listed_number(&self, row: &Row<'_>) -> Option<i64> {
        self.for_people?(row).number()
    }

    /// The cell that programs get.
    pub fn cell(&self, row: &Row<'_>) -> TableValue {
        match (self.access, &self.kind) {
            _ if self.is_in_words() => TableValue::Text(self.number(row).map(|number| self.format(row.game, number))),
            (Access::Elsewhere(cell) | Access::Derived(cell), _) => cell(row),
            (_, ColumnKind::PlacedObject { .. }) => {
                self.number(row).map_or(TableValue::NONE, |code| TableValue::Code(code as u8))
            }
            _ => TableValue::of_number(self.number(row).map(|number| self.signed(number))),
        }
    }

    /// Stores a number, dropping any bits that do not fit. A column that is not in the record stores nothing.
    pub fn store(&self, record: &mut Record, number: Option<i64>) {
        match (self.access, record) {
            (Access::Champion { set, .. }, Record::Champion(champion)) => set(champion, number.unwrap_or(0)),
            (Access::Byte(byte), Record::Bytes(bytes)) => bytes[byte] = number.unwrap_or(0) as u8,
            (Access::Record { set, .. }, record) => set(record, number),
            (Access::Bits { mask, .. }, Record::Cell(_, cell)) => {
                let bits = (number.unwrap_or(0) as u16) << mask.trailing_zeros() & mask;
                *cell = Cell::from_word(cell.word() & !mask | bits);
            }
            _ => {}
        }
    }

    /// The stored number of a champion's field.
    #[inline]
    pub fn get(&self, champion: &Champion) -> i64 {
        let Access::Champion { get, .. } = self.access else { unreachable!("`{}` is no champion's field", self.name) };
        get(champion)
    }

    /// Sets a champion's field, dropping any bits that do not fit.
    #[inline]
    pub fn set(&self, champion: &mut Champion, number: i64) {
        let Access::Champion { set, .. } = self.access else { unreachable!("`{}` is no champion's field", self.name) };
        set(champion, number);
    }

    /// Interprets a stored number: negative if the column is signed and the top bit is set.
    pub fn signed(&self, stored: i64) -> i64 {
        if self.kind == ColumnKind::Signed { (stored as i8).into() } else { stored }
    }

    /// The column's byte range in its record. The range is empty if the column has no bytes of its own.
    pub fn place(&self, edition: Edition) -> Range<usize> {
        match self.access {
            Access::Byte(byte) => byte..byte + 1,
            // Setting the field shows where it is, so the layout is stated only once, in `Champion`.
            Access::Champion { set, .. } => {
                let mut probe = Champion::default();
                set(&mut probe, -1);
                let bytes = probe.to_bytes(edition);
                let start = bytes.iter().take_while(|byte| **byte == 0).count();
                start..start + bytes.iter().filter(|byte| **byte != 0).count()
            }
            _ => 0..0,
        }
    }

    /// The numbers that an edit may give. A signed byte may be written either way, as -1 or as 255.
    pub fn range(&self, edition: Edition) -> RangeInclusive<i64> {
        if let ColumnKind::Words(words) = self.kind {
            return 0..=words.len() as i64 - 1;
        }
        let least = if self.kind == ColumnKind::Signed { i8::MIN.into() } else { 0 };
        let [least, most] = self.limits.unwrap_or_else(|| [least, (1 << (8 * self.place(edition).len().max(1))) - 1]);
        least..=most
    }

    /// Refuses `+=` and `-=` unless the column holds a number.
    pub fn require_number(&self) -> Result<(), Mistake> {
        use ColumnKind::*;
        let content = match self.kind {
            Number | Signed | Unknown | Count(_) | Form | Named(_) | Facing | Team | Corner | Tower | Word => {
                return Ok(());
            }
            Object(_) | PlacedObject { .. } | Key | SocketObject => "an object",
            Words(_) | Action(_) => "a word",
            WornSpell | Spell => "a spell",
            SpellBook => "a set of spells",
            Teammate => "another monster",
            Name | Portrait | Text => "text",
        };
        let cause = format!("`{}` holds {content}, so `+=` and `-=` do not apply", self.name);
        let example = if self.kind == SpellBook { "Armour+Terror" } else { "…" };
        Err(Mistake::of(Code::WrongKind, cause, format!("give the new value, as `{}={example}`", self.name)))
    }

    /// Adds `amount` to `stored`, failing rather than wrapping. `name` gives the cell's name for the error.
    pub fn plus(&self, stored: i64, amount: i64, edition: Edition, name: &dyn Fn() -> String) -> Result<i64, Mistake> {
        let range = if self.kind == ColumnKind::Signed { i8::MIN.into()..=i8::MAX.into() } else { self.range(edition) };
        let start = self.signed(stored);
        let sum = start + amount;
        if amount != 0 && !range.contains(&sum) {
            let cause = format!("{} would go from {start} to {sum}, which is out of range", name());
            let help = format!("keep it from {} to {}", range.start(), range.end());
            return Err(Mistake::of(Code::OutOfRange, cause, help));
        }
        Ok(if sum < 0 { (sum as u8).into() } else { sum })
    }
}

/// Only columns of one table are ever compared.
impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Column {}
