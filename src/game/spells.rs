//! The spells' names, and the bits that hold them.

use crate::text::fold;

/// Spell *i* is bit 31 − *i* of a spell book.
#[rustfmt::skip]
pub const BOOK: [&str; 32] = [
    "Armour", "Terror", "Vitalise", "Beguile", "Deflect", "Magelock", "Conceal", "Warpower",
    "Missile", "Vanish", "Paralyze", "Alchemy", "Confuse", "Levitate", "Antimage", "Recharge",
    "Trueview", "Renew", "Vivify", "Dispell", "Firepath", "Illusion", "Compass", "Spelltap",
    "Disrupt", "Fireball", "Wychwind", "Arc Bolt", "Formwall", "Summon", "Blaze", "Mindrock",
];

/// The types of a worn spell.
pub const WORN: [&str; 8] = ["Armour", "Deflect", "Warpower", "Vanish", "Compass", "Levitate", "Antimage", "Trueview"];

/// A worn spell has its type in this many low bits, and its power above them.
pub const TYPE_BITS: u8 = 3;
pub const ARMOUR_SPELL: u8 = 0;
pub const DEFLECT: u8 = 1;
pub const WARPOWER: u8 = 2;
pub const VANISH: u8 = 3;
pub const ANTIMAGE: u8 = 6;

/// A spell's bit in a spell book.
pub fn book_bit(spell: usize) -> i64 {
    1 << (31 - spell)
}

/// The spells that a book has.
pub fn in_book(book: i64) -> Vec<&'static str> {
    BOOK.into_iter().enumerate().filter(|(spell, _)| book & book_bit(*spell) != 0).map(|(_, name)| name).collect()
}

/// The power of a worn spell, if it is of this type.
pub fn worn_power(worn_spell: u8, spell_type: u8) -> Option<u8> {
    (worn_spell % (1 << TYPE_BITS) == spell_type).then_some(worn_spell >> TYPE_BITS)
}

/// Whether text names a spell, with or without a power, or starts a list of them.
pub fn is_spell(written: &str) -> bool {
    let first = fold(written.split('+').next().unwrap_or(written));
    let name = first.trim_end_matches(|mark: char| mark.is_ascii_digit());
    BOOK.iter().any(|spell| fold(spell) == name)
}
