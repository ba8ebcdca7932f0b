//! The table of champions. Its columns are a champion's fields, which fighters, checks and the hex view use too.

use std::ops::Range;

use super::column::ColumnKind::{Count, Facing, Number, Object, Signed, Spell, SpellBook, Tower, Unknown, WornSpell};
use super::column::{Access, Column, Reset};
use super::model::{FormColumns, RowKind, Store, Table};
use super::row::{Record, Row};
use crate::game::{Game, objects};
use crate::release::Edition;
use crate::text::Mistake;

pub static CHAMPION_TABLE: Table = Table {
    name: "champions",
    row_name: "champion",
    rows: RowKind::Champions,
    store: Store::Champions,
    columns: FIELDS,
    has_sheet: true,
    toml_file: Some("champions.toml"),
    form: FormColumns::All,
};

macro_rules! field {
    ($name:literal, $kind:expr, $($place:tt)+) => {
        Column::new($name, $kind, Access::Champion {
            get: |champion| champion.$($place)+.load(),
            set: |champion, value| champion.$($place)+.store(value),
        })
    };
}

/// Combines several fields under a name that stored files of format 1 use. No list shows such a column.
macro_rules! stored_name {
    ($name:literal, $($member:ident $([$index:literal])?),+) => {
        Column::new($name, Unknown, Access::Champion {
            get: |champion| [$(champion.$member$([$index])?),+].load(),
            set: |champion, value| {
                let mut bytes = [$(champion.$member$([$index])?),+];
                bytes.store(value);
                [$(champion.$member$([$index])?),+] = bytes;
            },
        })
        .only_in(&[])
    };
}

/// The fields of every edition, in the order of the bytes.
pub static FIELDS: &[Column] = &[
    field!("level", Number, level),
    field!("form", Number, form).what_or_where().extended(),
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
    field!("x", Number, x).what_or_where(),
    field!("y", Number, y).what_or_where(),
    field!("facing", Facing, facing),
    field!("speed", Number, speed).reset(),
    field!("floor", Number, floor).what_or_where(),
    field!("attack_cooldown", Number, attack_cooldown).reset(),
    field!("level_progress", Number, progress[0]).reset(),
    field!("experience", Number, progress[1]).reset(),
    field!("spells_owed", Number, spells_owed).reset(),
    field!("tower", Tower, tower).what_or_where(),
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
    stored_name!("unknown_18", cast_power, spell_cooldown, x, y, facing, speed, floor).extended(),
    stored_name!("unknown_20", progress[0], progress[1], spells_owed, tower).extended(),
];

impl Column {
    const fn extended(self) -> Self {
        Self { is_extended_only: true, ..self }
    }

    const fn reset(self) -> Self {
        Self { reset: Reset::Always, ..self }
    }

    const fn reset_if_extended(self) -> Self {
        Self { reset: Reset::IfExtended, ..self }
    }
}

/// The fields of an edition's records. Together they cover a record exactly once.
pub fn champion_fields(edition: Edition) -> impl Iterator<Item = &'static Column> + Clone {
    CHAMPION_TABLE.stored_columns(edition)
}

/// The field that a user means, in any letter case and with any punctuation.
pub fn champion_field(written: &str, edition: Edition) -> Result<&'static Column, Mistake> {
    let column = CHAMPION_TABLE.column(written, edition)?;
    if column.is_in_record() { Ok(column) } else { CHAMPION_TABLE.own_column(written, edition) }
}

impl Game {
    pub(crate) fn champion_row(&self, index: usize) -> Row<'_> {
        Row { game: self, tower: None, number: index, record: Record::Champion(self.champions()[index]) }
    }

    /// The file offsets of one champion's field. The range is empty if this edition lacks the field.
    pub(crate) fn field_offsets(&self, index: usize, field: &Column) -> Range<usize> {
        CHAMPION_TABLE.offsets(&self.champion_row(index), field).unwrap_or_default()
    }
}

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
