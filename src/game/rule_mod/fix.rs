//! The original game's bugs that wych can fix.

use crate::release::Edition;

/// A bug fix. Each variant's value is its bit in the stamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fix {
    ArmourWraps = 1,
    AnythingIsArmour = 2,
    SharedBackstabFlag = 4,
    DamageWraps = 8,
    LowByteOfDamage = 16,
}

impl Fix {
    pub const ALL: [Self; 5] =
        [Self::ArmourWraps, Self::AnythingIsArmour, Self::SharedBackstabFlag, Self::DamageWraps, Self::LowByteOfDamage];

    /// Whether an edition has the bug. The Extended Levels keep a member's damage in a word.
    pub fn is_needed_in(self, edition: Edition) -> bool {
        self != Self::LowByteOfDamage || !edition.has_word_hit_points()
    }

    /// The bug's heading in `docs/quirks.md`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ArmourWraps => "armour-wraps",
            Self::AnythingIsArmour => "anything-is-armour",
            Self::SharedBackstabFlag => "shared-backstab-flag",
            Self::DamageWraps => "damage-wraps",
            Self::LowByteOfDamage => "low-byte-of-damage",
        }
    }

    /// Describes the game's behaviour once the bug is fixed.
    pub fn effect(self) -> &'static str {
        match self {
            Self::ArmourWraps => "armour stops at 255",
            Self::AnythingIsArmour => "an object of the wrong kind gives no armour",
            Self::SharedBackstabFlag => "the defender neither cancels a backstab nor gains from it",
            Self::DamageWraps => "the sum of the random draw, level and weapon damage stops at 255",
            Self::LowByteOfDamage => "a blow of 256 or more kills a party member",
        }
    }
}

/// A set of fixes, as a stamp holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fixes(pub(super) u8);

impl Fixes {
    #[inline]
    pub fn has(self, fix: Fix) -> bool {
        self.0 & fix as u8 != 0
    }

    pub fn set(&mut self, fix: Fix, is_fixed: bool) {
        self.0 = if is_fixed { self.0 | fix as u8 } else { self.0 & !(fix as u8) };
    }

    pub fn iter(self) -> impl Iterator<Item = Fix> {
        Fix::ALL.into_iter().filter(move |fix| self.has(*fix))
    }
}
