//! What a blow's damage does to hit points.

use crate::game::Fighter;
use crate::release::Edition;

/// When damage kills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    /// The game's rule: at exactly 0 hit points a fighter lives.
    BelowZero,
    /// The modern rule: 0 hit points is dead.
    AtZero,
}

impl Death {
    /// The least damage that kills a fighter with `hp`.
    pub fn lethal_damage(self, hp: u16) -> u32 {
        u32::from(hp) + u32::from(self == Self::BelowZero)
    }

    pub fn is_dead(self, hp: i32) -> bool {
        match self {
            Self::BelowZero => hp < 0,
            Self::AtZero => hp <= 0,
        }
    }

    /// The part of a blow's damage that the victim loses.
    pub fn taken(self, damage: u32, victim: &Fighter, edition: Edition) -> u32 {
        let has_byte_hp = matches!(victim, Fighter::Champion { .. }) && !edition.has_word_hit_points();
        // Original bug (docs/quirks.md#low-byte-of-damage): a champion takes only the damage's low byte.
        if self == Self::BelowZero && has_byte_hp { damage & 0xFF } else { damage }
    }
}
