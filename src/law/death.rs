//! What a blow's damage does to hit points.

use super::{BlowRule, Law};
use crate::game::Fighter;
use crate::release::Edition;

impl Law {
    /// The least damage that kills a fighter with `hp`.
    pub(crate) fn lethal_damage(&self, hp: u16) -> u32 {
        u32::from(hp) + u32::from(!self.is_dead(0))
    }

    /// In the game a fighter with exactly 0 hit points lives. Under the modern rule that fighter is dead.
    pub(crate) fn is_dead(&self, hp: i32) -> bool {
        hp < 0 || hp == 0 && matches!(self.blow, BlowRule::Door)
    }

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
