//! The generator, NdM dice and the crit, each with its exact number of draws.

use serde::{Deserialize, Serialize};

/// Marsaglia's xorshift with shifts 13, 17 and 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u32")]
pub struct Xorshift32(u32);

impl From<u32> for Xorshift32 {
    fn from(seed: u32) -> Self {
        Self::new(seed)
    }
}

impl Xorshift32 {
    /// Creates a generator. Seed 0, which would never change, is replaced by 1.
    pub fn new(seed: u32) -> Self {
        Self(seed.max(1))
    }

    /// The generator's state, which is also the seed that resumes its sequence.
    pub fn state(self) -> u32 {
        self.0
    }

    /// Steps, and returns the new state.
    pub fn draw(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    /// Rolls for a critical hit. Any positive luck takes a draw, even one that cannot fail.
    pub fn crit(&mut self, luck: i32) -> bool {
        luck > 0 && self.draw() % 1000 < crit_chance_per_mille(luck)
    }
}

/// The chance of a critical hit for `luck`, in thousandths.
pub fn crit_chance_per_mille(luck: i32) -> u32 {
    5 * luck.clamp(0, 200).unsigned_abs()
}

/// NdM: the sum of `count` dice with `sides` sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    /// The number of dice, N.
    pub count: u8,
    /// The number of sides, M. With 0 or 1, every die shows 1 and nothing is drawn.
    pub sides: u8,
}

impl Dice {
    /// The sum of one roll.
    pub fn roll(self, generator: &mut Xorshift32) -> u32 {
        match self.sides {
            0 | 1 => self.count.into(),
            sides => (0..self.count).map(|_| 1 + generator.draw() % u32::from(sides)).sum(),
        }
    }
}

impl std::fmt::Display for Dice {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}d{}", self.count, self.sides)
    }
}
