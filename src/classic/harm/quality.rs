//! What a champion's spell starts its power from.

use super::Die;

/// The terms of a spell's quality, which is its power before the dice are added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quality {
    /// The bonus for a spell of the caster's own colour, or else for holding the wand of the spell's colour.
    pub affinity: u8,
    pub practice: u8,
    pub wizard_level: u8,
    pub boost: i8,
    pub staff: u8,
    pub cooldown: u8,
    pub difficulty: u8,
}

impl Quality {
    pub fn total(&self) -> u8 {
        let gains = [self.affinity, self.practice, self.wizard_level.wrapping_mul(2), self.boost as u8, self.staff];
        gains.into_iter().fold(0, u8::wrapping_add).wrapping_sub(self.cooldown).wrapping_sub(self.difficulty)
    }

    /// The most that three dice add.
    pub const BEST_ROLL: u8 = 18;

    /// Whether the best roll leaves the power negative, or takes it past 127, which the game reads as negative.
    pub fn fails_on_the_best_roll(&self) -> bool {
        self.total().wrapping_add(Self::BEST_ROLL) >= 0x80
    }

    /// Whether the power is below zero however the dice fall.
    pub fn always_fails(&self) -> bool {
        (3..=Self::BEST_ROLL).all(|dice| self.total().wrapping_add(dice) >= 0x80)
    }

    /// Rolls three dice and adds `total`. Returns the dice and the power; `None` if the power is negative, so the spell
    /// fails.
    #[inline]
    pub fn roll(total: u8, die: &mut Die) -> ([u8; 3], Option<u8>) {
        let dice = [die.roll(), die.roll(), die.roll()];
        (dice, Some(total.wrapping_add(dice.iter().sum())).filter(|power| *power < 0x80))
    }
}
