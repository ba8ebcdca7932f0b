//! A law's model of a bout: a few numbers that can be shared between bouts, enumerated and rolled.

use std::sync::Arc;

use super::{ArmourStep, Bout, DiceKind, Generators, Mapping, Measured};
use crate::classic::{Exchange, Generator, multiplier, scale};
use crate::game::numbers::{MISS_MARGIN, ROLL_BOUND, WORST_QUALITY};
use crate::modern::{Blow, DamageType, Dice, Kind, Protection, Strike};

#[derive(Clone, Debug)]
pub enum Model<'law> {
    Opposed(Opposed<'law>),
    Door(DoorModel),
    Measured(Arc<Measured>),
    /// Weighted blows, among which a spell's dice choose. `None` is no damage.
    Mixture(Vec<(u32, Option<Self>)>),
    /// The number of combined states of the two generators that give each damage, indexed by damage.
    Spell(Arc<[u32]>),
}

/// The classic opposed rolls, with any armour step.
#[derive(Clone, Copy, Debug)]
pub struct Opposed<'law> {
    pub exchange: Exchange,
    pub armour: u32,
    pub(super) step: &'law dyn ArmourStep,
}

impl<'law> Opposed<'law> {
    #[inline]
    pub fn new(step: &'law dyn ArmourStep, bout: &Bout<'_>, mapping: &Mapping) -> Self {
        let matchup = bout.matchup();
        Self { exchange: matchup.exchange(), armour: step.armour(matchup.defender.armour, bout, mapping), step }
    }

    /// One blow's damage, from random bytes; `None` for a miss.
    #[inline]
    pub fn roll(&self, next_byte: impl FnMut() -> u8) -> Option<u32> {
        self.exchange.roll(next_byte).landed.map(|(quality, draw)| self.damage(quality, draw))
    }

    /// One blow of the game's own fights, which keep damage in a word; `None` for a miss.
    #[inline]
    pub fn strike(&self, generator: &mut Generator) -> Option<u16> {
        Some(self.roll(|| generator.step())?.try_into().unwrap_or(u16::MAX))
    }

    #[inline]
    pub fn key(&self) -> ModelKey {
        // Past this lead every roll gives the best quality, or every roll misses.
        let decisive = i32::from(ROLL_BOUND) - MISS_MARGIN;
        let mut exchange = self.exchange;
        exchange.lead = exchange.lead.clamp(-decisive, decisive);
        ModelKey::Opposed(exchange, self.armour)
    }

    /// The mean damage over the generator's states, without the rounding that lets a better blow deal less.
    ///
    /// The armour step gets the quality in steps of 16. That leaves out how odd armour is rounded.
    pub fn mean_without_rounding(&self) -> f64 {
        let damage = |mut generator: Generator| {
            let (quality, draw) = self.exchange.roll(|| generator.step()).landed?;
            let coarse = (quality / 16 * 16 + 7).min(WORST_QUALITY);
            let left = self.step.damage_left(self.exchange.raw(draw), self.armour, coarse);
            Some(u32::from(left) * u32::from(multiplier(quality)))
        };
        f64::from(Generator::CYCLE.into_iter().filter_map(damage).sum::<u32>()) / Generator::CYCLE.len() as f64
    }

    pub fn damage(&self, quality: u8, draw: u8) -> u32 {
        self.wound(self.exchange.raw(draw), quality)
    }

    fn wound(&self, raw: u16, quality: u8) -> u32 {
        u32::from(self.step.damage_left(raw, self.armour, quality)) * u32::from(multiplier(quality))
    }
}

/// A strike that always lands.
#[derive(Clone, Copy, Debug)]
pub struct DoorModel {
    pub strike: Strike,
    pub damage_type: DamageType,
    pub protection: Protection,
}

impl DoorModel {
    pub fn damage(&self, amount: i32, critical: bool) -> u32 {
        let mut blow = Blow::new(amount, self.damage_type, Kind::Melee);
        blow.critical = critical;
        blow.wound(&self.protection).unsigned_abs()
    }
}

/// Under one law, models with equal keys have equal distributions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ModelKey {
    Opposed(Exchange, u32),
    Door(Strike, u32),
}

impl Model<'_> {
    pub fn armour(&self) -> u32 {
        match self {
            Self::Opposed(opposed) => opposed.armour,
            Self::Door(door) => door.protection.against(door.damage_type).unsigned_abs(),
            Self::Measured(measured) => measured.armour.into(),
            Self::Mixture(blows) => blows.iter().find_map(|(_, blow)| blow.as_ref()).map_or(0, Self::armour),
            Self::Spell(_) => 0,
        }
    }

    /// Why a copy's code gave no result, if it did not.
    pub fn fault(&self) -> Option<String> {
        match self {
            Self::Measured(measured) => measured.fault.clone(),
            Self::Mixture(blows) => blows.iter().find_map(|(_, blow)| blow.as_ref()?.fault()),
            Self::Opposed(_) | Self::Door(_) | Self::Spell(_) => None,
        }
    }

    /// The cache key. `None` for a copy's own code, which may read any byte of the fighters, and for mixtures and
    /// spells.
    #[inline]
    pub fn key(&self) -> Option<ModelKey> {
        match self {
            Self::Opposed(opposed) => Some(opposed.key()),
            Self::Door(door) => Some(ModelKey::Door(door.strike, self.armour())),
            Self::Measured(_) | Self::Mixture(_) | Self::Spell(_) => None,
        }
    }

    /// One blow's damage; `None` for a miss.
    pub fn roll(&self, dice: DiceKind, generators: &mut Generators) -> Option<u32> {
        match self {
            Self::Opposed(opposed) => opposed.roll(|| generators.byte(dice)),
            Self::Door(door) => {
                let rolled = door.strike.roll(&mut generators.modern);
                Some(door.damage(rolled.amount, rolled.critical))
            }
            Self::Measured(measured) => {
                let blow = measured.blow(generators.classic.state())?;
                generators.classic = Generator::new(blow.state_after);
                blow.damage.map(u32::from)
            }
            Self::Mixture(_) | Self::Spell(_) => unreachable!("the range track has missiles of its own"),
        }
    }

    /// Like [`roll`](Self::roll), but the damage before armour is a roll of the `missile` dice.
    pub fn roll_missile(&self, missile: Dice, dice: DiceKind, generators: &mut Generators) -> Option<u32> {
        match *self {
            Self::Opposed(opposed) => {
                let (quality, _) = opposed.exchange.roll(|| generators.byte(dice)).landed?;
                let raw = (0..missile.count).map(|_| 1 + u16::from(scale(generators.byte(dice), missile.sides))).sum();
                Some(opposed.wound(raw, quality))
            }
            Self::Door(door) => {
                let strike = Strike { dice: missile, add: 0, ..door.strike };
                Self::Door(DoorModel { strike, damage_type: DamageType::Pierce, ..door }).roll(dice, generators)
            }
            Self::Measured(_) => unreachable!("a fight with missiles is not played on a copy's code"),
            Self::Mixture(_) | Self::Spell(_) => unreachable!("the range track has missiles of its own"),
        }
    }
}
