//! The field table: one row for each named part of a champion.
//!
//! It drives fighters, edits in every form, differences, checks and the hex view.

use std::ops::{Range, RangeInclusive};

use super::{Champion, objects};
use crate::diagnostic::Code;
use crate::release::Edition;
use crate::text::{Mistake, choose, fold, not_a_number};

/// How a field's value is written and read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldKind {
    /// A plain number.
    Number,
    /// A signed byte.
    Signed,
    /// Bytes whose meaning is not established.
    Unknown,
    /// An object; the inventory screen allows these codes, and 0.
    Object(RangeInclusive<u8>),
    /// How many of this object are carried.
    Count(u8),
    /// A type and a power.
    WornSpell,
    /// One spell of the book, or `$FF`.
    Spell,
    /// A set of spells.
    SpellBook,
}

/// One named part of a champion.
#[derive(Debug)]
pub struct Field {
    /// Its name in fighters and files.
    pub name: &'static str,
    /// How its value is written.
    pub kind: FieldKind,
    reset: Reset,
    is_extended_only: bool,
    get: fn(&Champion) -> i64,
    set: fn(&mut Champion, i64),
}

/// In which games starting a new one overwrites a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reset {
    Never,
    Always,
    IfExtended,
}

macro_rules! field {
    ($name:literal, $kind:expr, $($place:tt)+) => {
        Field {
            name: $name,
            kind: $kind,
            reset: Reset::Never,
            is_extended_only: false,
            get: |champion| champion.$($place)+.load(),
            set: |champion, value| champion.$($place)+.store(value),
        }
    };
}

/// Several bytes as one field.
macro_rules! bytes {
    ($name:literal, $($member:ident $([$index:literal])?),+) => {
        Field {
            name: $name,
            kind: Unknown,
            reset: Reset::Never,
            is_extended_only: false,
            get: |champion| [$(champion.$member$([$index])?),+].load(),
            set: |champion, value| {
                let mut bytes = [$(champion.$member$([$index])?),+];
                bytes.store(value);
                [$(champion.$member$([$index])?),+] = bytes;
            },
        }
    };
}

use FieldKind::{Count, Number, Object, Signed, Spell, SpellBook, Unknown, WornSpell};

/// Every field of every edition, in the order of the bytes. Together they cover each record exactly once.
pub static FIELDS: &[Field] = &[
    field!("level", Number, level),
    field!("form", Number, form).extended(),
    field!("strength", Number, strength),
    field!("agility", Number, agility),
    field!("intelligence", Number, intelligence),
    field!("charisma", Number, charisma),
    field!("hp", Number, hp),
    field!("max_hp", Number, max_hp),
    field!("vitality", Number, vitality),
    field!("max_vitality", Number, max_vitality),
    field!("spell_points", Number, spell_points).reset(),
    field!("max_spell_points", Number, max_spell_points).reset(),
    field!("stored_armour", Number, stored_armour),
    field!("unknown_0f", Unknown, unknown_0f).extended().reset_if_extended(),
    field!("spell_book", SpellBook, spell_book),
    field!("food", Number, food),
    field!("worn_spell", WornSpell, worn_spell).reset(),
    field!("gloves", Object(objects::GLOVES), gloves).reset_if_extended(),
    field!("spell_to_cast", Spell, spell_to_cast).reset(),
    field!("cast_power", Signed, cast_power),
    field!("spell_cooldown", Number, spell_cooldown),
    field!("x", Number, x),
    field!("y", Number, y),
    field!("facing", Number, facing),
    field!("speed", Number, speed).reset(),
    field!("floor", Number, floor),
    field!("attack_cooldown", Number, attack_cooldown).reset(),
    field!("level_progress", Number, progress[0]).reset(),
    field!("experience", Number, progress[1]).reset(),
    field!("spells_owed", Number, spells_owed).reset(),
    field!("tower", Number, tower),
    field!("unknown_24", Unknown, unknown_24).extended(),
    field!("spell_boost", Number, spell_boost).extended().reset_if_extended(),
    field!("unknown_26", Unknown, unknown_26).extended(),
    field!("unknown_2b", Unknown, unknown_2b).extended(),
    field!("left", Object(objects::ALL), pockets.left),
    field!("right", Object(objects::ALL), pockets.right),
    field!("body", Object(objects::BODY_ARMOUR), pockets.body),
    field!("shield", Object(objects::SHIELDS), pockets.shield),
    field!("pocket_1", Object(objects::ALL), pockets.carried[0]),
    field!("pocket_2", Object(objects::ALL), pockets.carried[1]),
    field!("pocket_3", Object(objects::ALL), pockets.carried[2]),
    field!("pocket_4", Object(objects::ALL), pockets.carried[3]),
    field!("pocket_5", Object(objects::ALL), pockets.carried[4]),
    field!("pocket_6", Object(objects::ALL), pockets.carried[5]),
    field!("pocket_7", Object(objects::ALL), pockets.carried[6]),
    field!("pocket_8", Object(objects::ALL), pockets.carried[7]),
    field!("coins", Count(1), pockets.counts[0]),
    field!("common_keys", Count(2), pockets.counts[1]),
    field!("arrows", Count(3), pockets.counts[2]),
    field!("elf_arrows", Count(4), pockets.counts[3]),
];

/// Columns of the Extended Levels that stored files of format 1 may have. Each is several of today's fields.
static STORED_FIELDS: &[Field] = &[
    bytes!("unknown_18", cast_power, spell_cooldown, x, y, facing, speed, floor).extended(),
    bytes!("unknown_20", progress[0], progress[1], spells_owed, tower).extended(),
];

impl Field {
    const fn extended(self) -> Self {
        Self { is_extended_only: true, ..self }
    }

    const fn reset(self) -> Self {
        Self { reset: Reset::Always, ..self }
    }

    const fn reset_if_extended(self) -> Self {
        Self { reset: Reset::IfExtended, ..self }
    }

    /// The fields that an edition's records have.
    pub fn all(edition: Edition) -> impl Iterator<Item = &'static Self> + Clone {
        FIELDS.iter().filter(move |field| field.is_in(edition))
    }

    /// The field with this name, in any case and with any punctuation.
    pub fn named(name: &str, edition: Edition) -> Result<&'static Self, Mistake> {
        choose("field", name, Self::all(edition).map(|field| (field.name, field))).or_else(|unknown| {
            match FIELDS.iter().chain(STORED_FIELDS).find(|field| fold(field.name) == fold(name)) {
                Some(field) if field.is_in(edition) => Ok(field),
                Some(field) => Err(Mistake::of(
                    Code::NotInCopy,
                    format!("the records of {} have no `{}`", edition.title(), field.name),
                    "leave it out",
                )),
                None => Err(unknown),
            }
        })
    }

    /// Whether an edition's records have it.
    pub fn is_in(&self, edition: Edition) -> bool {
        !self.is_extended_only || edition.has_long_records()
    }

    /// Whether starting a new game of this edition overwrites it, so that only a save keeps an edit.
    pub fn is_reset_in(&self, edition: Edition) -> bool {
        self.reset == Reset::Always || self.reset == Reset::IfExtended && edition.has_spell_boost()
    }

    /// Its bytes as an unsigned number.
    pub fn get(&self, champion: &Champion) -> i64 {
        (self.get)(champion)
    }

    /// The same, but negative where the field is signed.
    pub(crate) fn number(&self, champion: &Champion) -> i64 {
        let value = self.get(champion);
        if self.kind == Signed { (value as i8).into() } else { value }
    }

    /// Refuses `+=` and `-=` unless it holds a number.
    pub(crate) fn require_number(&self) -> Result<(), Mistake> {
        match self.kind {
            Number | Signed | Unknown | Count(_) => Ok(()),
            Object(_) => Err(not_a_number(self.name, "an object")),
            WornSpell | Spell => Err(not_a_number(self.name, "a spell")),
            SpellBook => Err(not_a_number(self.name, "a set of spells")),
        }
    }

    /// Its value in `champion` plus `amount`, as [`set`](Self::set) takes it. A signed byte does not wrap.
    pub(crate) fn plus(&self, champion: &Champion, amount: i64, edition: Edition) -> Result<i64, Mistake> {
        self.require_number()?;
        let bytes = self.range(edition);
        let range = if self.kind == Signed { i8::MIN.into()..=i8::MAX.into() } else { bytes.clone() };
        let start = self.number(champion);
        if !range.contains(&(start + amount)) {
            let cause = format!("{} would go from {start} to {}, which is out of range", self.name, start + amount);
            return Err(Mistake::of(
                Code::OutOfRange,
                cause,
                format!("keep it from {} to {}", range.start(), range.end()),
            ));
        }
        Ok((start + amount) & bytes.end())
    }

    /// Sets it, dropping any bits that do not fit.
    pub fn set(&self, champion: &mut Champion, value: i64) {
        (self.set)(champion, value);
    }

    /// Its bytes in [`Champion::to_bytes`]. They are found by setting it, so the layout is stated only once.
    pub fn place(&self, edition: Edition) -> Range<usize> {
        let mut probe = Champion::default();
        self.set(&mut probe, -1);
        let bytes = probe.to_bytes(edition);
        let start = bytes.iter().take_while(|byte| **byte == 0).count();
        start..start + bytes.iter().filter(|byte| **byte != 0).count()
    }

    /// The values that fit in it.
    pub fn range(&self, edition: Edition) -> RangeInclusive<i64> {
        let least = if self.kind == Signed { -128 } else { 0 };
        least..=(1 << (8 * self.place(edition).len())) - 1
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Field {}

/// A part of a record that reads as one number.
trait Stored {
    fn load(&self) -> i64;
    fn store(&mut self, value: i64);
}

macro_rules! stored_integer {
    ($($integer:ty),+) => {$(
        impl Stored for $integer {
            fn load(&self) -> i64 {
                i64::from(*self)
            }

            fn store(&mut self, value: i64) {
                *self = value as Self;
            }
        }
    )+};
}

stored_integer!(u8, u16, u32);

impl<const N: usize> Stored for [u8; N] {
    fn load(&self) -> i64 {
        self.iter().fold(0, |value, byte| value << 8 | i64::from(*byte))
    }

    fn store(&mut self, value: i64) {
        self.copy_from_slice(&value.to_be_bytes()[8 - N..]);
    }
}
