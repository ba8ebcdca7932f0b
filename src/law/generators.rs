//! The randomness of a rolled blow.

use serde::{Deserialize, Serialize};

use super::DiceKind;
use crate::classic::Generator;
use crate::modern::Xorshift32;
use crate::seed::SplitMix;

/// Each law's own source of randomness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Generators {
    pub(super) classic: Generator,
    ideal: SplitMix,
    pub(super) modern: Xorshift32,
}

impl Generators {
    pub fn seeded(mut source: SplitMix) -> Self {
        let classic = Generator::CYCLE[source.below(Generator::CYCLE.len())];
        Self { classic, modern: Xorshift32::new(source.draw() as u32), ideal: source }
    }

    pub(super) fn byte(&mut self, dice: DiceKind) -> u8 {
        match dice {
            DiceKind::Lfsr => self.classic.step(),
            DiceKind::Ideal => self.ideal.byte(),
        }
    }
}
