//! What a blow's damage does to hit points.

use super::{BlowRule, Law};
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
}

impl Law {
    /// Whether a party member loses all of a blow's damage. Only `own` follows a fix that is installed.
    pub(crate) fn takes_full_damage(&self, edition: Edition) -> bool {
        match &self.blow {
            BlowRule::Door => true,
            BlowRule::KnownCode(code) => code.rules.takes_full_damage(),
            BlowRule::Opposed(_) | BlowRule::UnknownCode(_) => edition.has_word_hit_points(),
        }
    }

    /// The part of a blow's damage that the victim loses.
    pub(crate) fn taken(&self, damage: u32, victim: &Fighter, edition: Edition) -> u32 {
        // Original bug (docs/quirks.md#low-byte-of-damage): a champion takes only the damage's low byte.
        if matches!(victim, Fighter::Champion { .. }) && !self.takes_full_damage(edition) {
            damage & 0xFF
        } else {
            damage
        }
    }
}
