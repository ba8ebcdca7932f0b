//! A strike's amount, before armour.

use super::{Dice, Xorshift32};

/// What an attacker rolls. There is no hit roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strike {
    /// The dice.
    pub dice: Dice,
    /// Added to the sum of the dice.
    pub add: i32,
    /// The percentage by which the result is scaled. A negative percentage gives negative amounts.
    pub percent: i32,
    /// Each point is half a percent of crit chance.
    pub luck: i32,
}

/// One strike, rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rolled {
    /// The damage before armour.
    pub amount: i32,
    /// Whether the strike is a critical hit, which bypasses armour but does not change the amount.
    pub critical: bool,
}

impl Strike {
    /// Draws the dice and then the crit, even when the amount is 0.
    pub fn roll(&self, generator: &mut Xorshift32) -> Rolled {
        let amount = self.amount(self.dice.roll(generator));
        Rolled { amount, critical: generator.crit(self.luck) }
    }

    /// The amount for a given sum of the dice. Saturates if the amount overflows 32 bits.
    pub fn amount(&self, dice_total: u32) -> i32 {
        self.scaled(i64::from(dice_total) + i64::from(self.add))
    }

    /// Twice the mean, as the original estimates it: without each roll's truncation and clamping.
    pub fn mean_x2(&self) -> i32 {
        self.scaled(i64::from(self.dice.count) * (i64::from(self.dice.sides) + 1) + 2 * i64::from(self.add))
    }

    fn scaled(&self, sum: i64) -> i32 {
        (sum.max(0).saturating_mul(self.percent.into()) / 100).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }
}
