//! The meaning of object codes in the game's code. Names vary between copies; these ranges do not.

use std::ops::RangeInclusive;

use crate::release::OBJECTS;

/// Every object that has a definition; 0 is an empty slot.
pub const ALL: RangeInclusive<u8> = 0..=OBJECTS - 1;
/// Body armour.
pub const BODY_ARMOUR: RangeInclusive<u8> = 0x1B..=0x23;
/// Shields.
pub const SHIELDS: RangeInclusive<u8> = 0x24..=0x2A;
/// Gloves.
pub const GLOVES: RangeInclusive<u8> = 0x2B..=0x2F;
/// Weapons.
pub const WEAPONS: RangeInclusive<u8> = 0x30..=0x3F;

/// The stackable objects: coins, common keys, arrows and elf arrows.
pub(crate) const COUNTED: RangeInclusive<u8> = 0x01..=0x04;
/// The most of one stackable object that a champion can carry.
pub(crate) const MOST_COUNTED: u8 = 99;
pub(crate) const COINS: u8 = 0x01;
pub(crate) const COMMON_KEYS: u8 = 0x02;
pub(crate) const ARROWS: u8 = 0x03;
pub(crate) const ELF_ARROWS: u8 = 0x04;
/// Five meals and drinks, each as three codes: a third left, two thirds, and whole.
pub(crate) const MEALS: RangeInclusive<u8> = 0x05..=0x13;
pub(crate) const EGGS: RangeInclusive<u8> = 0x14..=0x16;
/// The remains of each dead champion.
pub(crate) const REMAINS: RangeInclusive<u8> = 0x40..=0x4F;
pub(crate) const BOWS: RangeInclusive<u8> = 0x5C..=0x5E;
/// The shields that only Warriors and Adventurers can equip.
pub(crate) const LARGE_SHIELDS: RangeInclusive<u8> = 0x27..=0x2A;
/// Swords and axes.
pub(crate) const BLADES: RangeInclusive<u8> = 0x32..=0x3C;
/// The weapons that can backstab.
pub(crate) const DAGGERS: RangeInclusive<u8> = 0x30..=0x31;
pub(crate) const ACE_OF_SWORDS: u8 = 0x37;
/// The weapon that makes every spell stronger.
pub(crate) const POWER_STAFF: u8 = 0x3F;
/// The first of four wands, and of four rings: one for each colour of magic.
pub(crate) const FIRST_WAND: u8 = 0x57;
pub(crate) const FIRST_RING: u8 = 0x69;
pub(crate) const CHAOS_GLOVES: u8 = 0x2B;
pub(crate) const CHROMATIC_KEY: u8 = 0x56;
pub(crate) const COLOURED_KEYS: RangeInclusive<u8> = 0x50..=CHROMATIC_KEY;
pub(crate) const CRYSTALS_AND_GEMS: RangeInclusive<u8> = 0x60..=0x67;
/// The objects that a large door can ask for.
pub(crate) const KEYS: RangeInclusive<u8> = 0x50..=0x5E;
/// The objects that a socket can ask for.
pub(crate) const SOCKET_OBJECTS: RangeInclusive<u8> = 0x60..=0x7F;

pub(crate) fn is_armour(code: u8) -> bool {
    [BODY_ARMOUR, SHIELDS, GLOVES].iter().any(|kind| kind.contains(&code))
}

/// Whether an object is worn or fought with.
pub(crate) fn is_equipment(code: u8) -> bool {
    is_armour(code) || WEAPONS.contains(&code) || BOWS.contains(&code)
}

pub(crate) fn remains(champion: usize) -> u8 {
    REMAINS.start() + champion as u8
}

/// Where a champion's pockets keep the count of one of the [`COUNTED`] objects.
pub(crate) fn count_index(code: u8) -> usize {
    usize::from(code - COINS)
}
