//! The four laws: each turns two fighters into a model of one blow, which can be enumerated or rolled.
//!
//! A new law is one file here and one entry in [`LAWS`]. `docs/laws.md` gives each law's assumptions.

mod classic;
mod death;
mod door;
mod door_rules;
mod generators;
mod hybrid;
mod model;
mod scale;
mod wiki;

pub use classic::CLASSIC;
pub(crate) use death::Death;
pub use door::DOOR;
pub use door_rules::DoorRules;
pub(crate) use door_rules::parse_dice;
pub(crate) use generators::Generators;
pub use hybrid::HYBRID;
pub(crate) use model::{DoorModel, Model, ModelKey, Opposed};
pub use scale::Scale;
pub use wiki::WIKI;

use serde::{Deserialize, Serialize};

use crate::classic::{Matchup, Rules, Stance};
use crate::game::Fighter;
use crate::release::Edition;
use crate::text::{Mistake, choose};

/// Every law, in the order in which they are shown.
pub static LAWS: &[&Law] = &[&CLASSIC, &WIKI, &HYBRID, &DOOR];

/// A rule for what one blow does.
#[derive(Debug)]
pub struct Law {
    /// Its name, as `--laws` takes it.
    pub name: &'static str,
    retail_only: bool,
    /// Whether the mapping chooses its dice. Otherwise they are ideal.
    takes_dice: bool,
    pub(crate) death: Death,
    pub(crate) model: fn(&Bout<'_>, &Mapping) -> Model,
    describe: fn(&Mapping) -> String,
}

impl Law {
    /// The law with this name, if it is defined for the edition.
    pub fn named(name: &str, edition: Edition) -> Result<&'static Self, Mistake> {
        let law = choose("law", name, LAWS.iter().map(|law| (law.name, *law)))?;
        if !law.is_for(edition) {
            let cause = format!("the law `{}` describes the retail rules only, not {}", law.name, edition.title());
            return Err(Mistake::new(cause, "choose another law"));
        }
        Ok(law)
    }

    /// Every law that is defined for the edition.
    pub fn all(edition: Edition) -> Vec<&'static Self> {
        LAWS.iter().copied().filter(|law| law.is_for(edition)).collect()
    }

    /// One sentence that states the law under a mapping.
    pub fn describe(&self, mapping: &Mapping) -> String {
        (self.describe)(mapping)
    }

    /// The dice that it rolls under a mapping.
    pub fn dice(&self, mapping: &Mapping) -> DiceKind {
        if self.takes_dice { mapping.dice } else { DiceKind::Ideal }
    }

    /// The armour that the law gives the defender against this attacker.
    pub fn armour(&self, bout: &Bout<'_>, mapping: &Mapping) -> u32 {
        (self.model)(bout, mapping).armour()
    }

    fn is_for(&self, edition: Edition) -> bool {
        !self.retail_only || edition == Edition::Retail
    }
}

impl PartialEq for Law {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Law {}

/// Where the three random bytes of a classic blow come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Its name, as `--dice` takes it.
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
    /// The dice of `classic`, `wiki` and `hybrid`; `door` rolls its own.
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

/// One fighter striking another.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Bout<'a> {
    /// The copy's rules.
    pub rules: &'a Rules,
    /// The one who strikes.
    pub attacker: &'a Fighter,
    /// The one who is struck.
    pub defender: &'a Fighter,
    /// The flags of the blow.
    pub stance: Stance,
    /// Armour to use in place of the defender's, to study armour alone.
    pub armour: Option<u8>,
}

impl<'a> Bout<'a> {
    /// A bout in which the defender has its own armour.
    pub fn new(rules: &'a Rules, attacker: &'a Fighter, defender: &'a Fighter, stance: Stance) -> Self {
        Self { rules, attacker, defender, stance, armour: None }
    }

    /// Both fighters, loaded and scored by the classic rules.
    #[inline]
    pub fn matchup(&self) -> Matchup {
        let mut matchup = self.rules.matchup(self.attacker, self.defender, self.stance);
        matchup.defender.armour = self.armour.unwrap_or(matchup.defender.armour);
        matchup
    }
}
