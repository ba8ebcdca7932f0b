//! What a law makes of a bout: few enough numbers to share between bouts, to enumerate and to roll.

use serde::{Deserialize, Serialize};

use super::DiceKind;
use crate::classic::{Exchange, Generator, MISS_MARGIN, ROLL_BOUND, multiplier, scale};
use crate::game::Fighter;
use crate::modern::{Blow, DamageType, Dice, Kind, Protection, Strike, Xorshift32};
use crate::release::Edition;
use crate::seed::SplitMix;

#[derive(Clone, Copy, Debug)]
pub enum Model {
    Opposed(Opposed),
    Door(DoorModel),
}

/// The classic opposed rolls, with any armour step.
#[derive(Clone, Copy, Debug)]
pub struct Opposed {
    pub exchange: Exchange,
    pub armour: u32,
    /// What is left of raw damage, given the armour and the quality.
    pub step: fn(u16, u32, u8) -> u16,
}

impl Opposed {
    pub fn damage(&self, quality: u8, draw: u8) -> u32 {
        self.wound(self.exchange.raw(draw), quality)
    }

    fn wound(&self, raw: u16, quality: u8) -> u32 {
        u32::from((self.step)(raw, self.armour, quality) * multiplier(quality))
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

impl Model {
    pub fn armour(&self) -> u32 {
        match self {
            Self::Opposed(opposed) => opposed.armour,
            Self::Door(door) => door.protection.against(door.damage_type).unsigned_abs(),
        }
    }

    #[inline]
    pub fn key(&self) -> ModelKey {
        match self {
            Self::Opposed(opposed) => {
                // Past this lead every roll gives the best quality, or every roll misses.
                let decisive = i32::from(ROLL_BOUND) - MISS_MARGIN;
                let mut exchange = opposed.exchange;
                exchange.lead = exchange.lead.clamp(-decisive, decisive);
                ModelKey::Opposed(exchange, opposed.armour)
            }
            Self::Door(door) => ModelKey::Door(door.strike, self.armour()),
        }
    }

    /// One blow's damage; `None` for a miss.
    pub fn roll(&self, dice: DiceKind, generators: &mut Generators) -> Option<u32> {
        match self {
            Self::Opposed(opposed) => {
                let (_, _, landed) = opposed.exchange.roll(|| generators.byte(dice));
                landed.map(|(quality, draw)| opposed.damage(quality, draw))
            }
            Self::Door(door) => {
                let rolled = door.strike.roll(&mut generators.modern);
                Some(door.damage(rolled.amount, rolled.critical))
            }
        }
    }

    /// As [`roll`](Self::roll), with the sum of `missile` as the damage before armour.
    pub fn roll_missile(&self, missile: Dice, dice: DiceKind, generators: &mut Generators) -> Option<u32> {
        match *self {
            Self::Opposed(opposed) => {
                let (quality, _) = opposed.exchange.roll(|| generators.byte(dice)).2?;
                let raw = (0..missile.count).map(|_| 1 + u16::from(scale(generators.byte(dice), missile.sides))).sum();
                Some(opposed.wound(raw, quality))
            }
            Self::Door(door) => {
                let strike = Strike { dice: missile, add: 0, ..door.strike };
                Self::Door(DoorModel { strike, damage_type: DamageType::Pierce, ..door }).roll(dice, generators)
            }
        }
    }
}

/// Each law's own source of randomness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Generators {
    classic: Generator,
    ideal: SplitMix,
    modern: Xorshift32,
}

impl Generators {
    pub fn seeded(mut source: SplitMix) -> Self {
        let classic = Generator::CYCLE[source.below(Generator::CYCLE.len())];
        Self { classic, modern: Xorshift32::new(source.draw() as u32), ideal: source }
    }

    fn byte(&mut self, dice: DiceKind) -> u8 {
        match dice {
            DiceKind::Lfsr => self.classic.step(),
            DiceKind::Ideal => self.ideal.byte(),
        }
    }
}

/// When damage kills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    /// The game's rule: at exactly 0 hit points a fighter lives.
    BelowZero,
    AtZero,
}

impl Death {
    /// The least damage that kills a fighter with `hp`.
    pub fn lethal_damage(self, hp: u16) -> u32 {
        u32::from(hp) + u32::from(self == Self::BelowZero)
    }

    pub fn is_dead(self, hp: i32) -> bool {
        hp + (self.lethal_damage(0) as i32) <= 0
    }

    /// The part of a blow's damage that the victim loses.
    pub fn taken(self, damage: u32, victim: &Fighter, edition: Edition) -> u32 {
        let has_byte_hp = matches!(victim, Fighter::Champion { .. }) && !edition.has_long_records();
        // Original bug (docs/quirks.md#low-byte-of-damage): a champion takes only the damage's low byte.
        if self == Self::BelowZero && has_byte_hp { damage & 0xFF } else { damage }
    }
}
