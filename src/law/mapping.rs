//! The choices by which one game's numbers are fed to the other's laws.

use serde::{Deserialize, Serialize};

use super::{DoorRules, Scale};
use crate::text::{Mistake, choose};

/// Where the three random bytes of a classic blow come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DiceKind {
    /// The game's generator, in any of its 217 states.
    #[default]
    Lfsr,
    /// Three independent, uniform bytes.
    Ideal,
}

impl DiceKind {
    /// The name that users write: `lfsr` or `ideal`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lfsr => "lfsr",
            Self::Ideal => "ideal",
        }
    }
}

impl std::str::FromStr for DiceKind {
    type Err = Mistake;

    fn from_str(name: &str) -> Result<Self, Mistake> {
        choose("dice", name, [Self::Lfsr, Self::Ideal].map(|dice| (dice.name(), dice)))
    }
}

/// The choices by which one game's numbers are fed to the other's laws.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mapping {
    /// The dice of every law that keeps the game's blow; `door` rolls its own.
    pub dice: DiceKind,
    /// Modern armour points for each classic one.
    pub armour_scale: Scale,
    /// Overrides for `door`.
    pub door: DoorRules,
}

impl std::fmt::Display for Mapping {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let dice = match self.dice {
            DiceKind::Lfsr => "the generator's 217 states",
            DiceKind::Ideal => "three independent bytes",
        };
        let door = if self.door.is_empty() { "" } else { ", door under a rules file" };
        write!(formatter, "dice {} ({dice}), armour scale {}{door}", self.dice.name(), self.armour_scale)
    }
}
