//! The game's second random generator, the die, and the pair of both generators.

use crate::classic::Generator;
use crate::seed::SplitMix;

/// The die: a 16-bit state that cycles through [`STATES`](Self::STATES) values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Die(pub u16);

impl Die {
    /// The die's state at start-up.
    pub const START: Self = Self(993);
    pub const STATES: u16 = 1296;

    /// Rolls a number from 1 to 6.
    #[inline]
    pub fn roll(&mut self) -> u8 {
        const FACTOR: u32 = 793_152;
        let product = u32::from(self.0.wrapping_add(1)).wrapping_mul(FACTOR);
        self.0 = (product / (u32::from(Self::STATES) + 1) % u32::from(Self::STATES)) as u16;
        (self.0 % 6) as u8 + 1
    }
}

/// Both generators.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    pub rng: Generator,
    pub die: Die,
}

impl Dice {
    pub const START: Self = Self { rng: Generator::START, die: Die::START };

    /// Samples uniformly from the states that the game passes through.
    pub fn sampled(random: &mut SplitMix) -> Self {
        let rng = Generator::CYCLE[random.below(Generator::CYCLE.len())];
        Self { rng, die: Die(random.below(Die::STATES.into()) as u16) }
    }

    /// Draws a random byte. This steps the first generator, and reads the die without stepping it.
    #[inline]
    pub fn byte(&mut self) -> u8 {
        self.rng.step().wrapping_add(self.die.0 as u8)
    }

    /// Rolls a number from 1 to 8.
    #[inline]
    pub fn roll_eight(&mut self) -> u8 {
        1 + (self.byte() & 7)
    }
}
