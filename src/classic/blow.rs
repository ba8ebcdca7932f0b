//! One physical blow, as the game's `Resolve_PhysicalAttack` resolves it.

use serde::Serialize;

use super::{Combatant, Generator, Matchup, Rules, scale};
use crate::game::numbers::{
    BACKSTAB_FACTOR, DOUBLE_DAMAGE_FACTOR, LEAST_DRAW, MISS_MARGIN, MULTIPLIERS, ROLL_BOUND, WORST_QUALITY,
    strength_bonus,
};

/// One blow, step by step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Blow {
    /// The attacker's roll, then the defender's.
    pub rolls: [u8; 2],
    /// The attacker's roll and score, less the defender's.
    pub margin: i32,
    /// The steps of the hit; `None` for a miss.
    pub hit: Option<Hit>,
    /// The hit points that the defender loses.
    pub damage: u16,
}

/// The steps of a blow that lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hit {
    /// How well the blow lands, from 0 to 64; lower is better.
    pub quality: u8,
    /// The random part of the damage, which is less than the weapon's range.
    pub draw: u8,
    /// The damage before armour.
    pub raw: u16,
    /// The damage that armour stops.
    pub cut: u16,
    /// The damage left after armour. Under an installed law, this can exceed `raw`.
    pub left: u16,
    /// The factor applied to `left`, chosen by the quality.
    pub multiplier: u16,
}

impl Combatant {
    /// The first sum of the raw damage, before the game truncates it to a byte.
    pub(crate) fn unwrapped_damage(&self, draw: u8) -> u16 {
        u16::from(draw) + u16::from(LEAST_DRAW) + self.level + u16::from(self.weapon.fixed)
    }
}

/// The parts of a match-up that determine a blow's quality and raw damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Exchange {
    /// The attack score less the defence score.
    pub lead: i32,
    pub range: u8,
    /// What is added to the draw, as a byte.
    addend: u8,
    stops_at_255: bool,
    strength_bonus: u8,
    factor: u8,
}

/// The result of one blow's random rolls.
pub struct Rolled {
    rolls: [u8; 2],
    margin: i32,
    /// A hit's quality and draw.
    pub landed: Option<(u8, u8)>,
}

impl Exchange {
    /// The damage before armour, for a draw below the range.
    pub fn raw(&self, draw: u8) -> u16 {
        // Original bug (docs/quirks.md#damage-wraps): the first sum is a byte.
        let first_sum =
            if self.stops_at_255 { draw.saturating_add(self.addend) } else { draw.wrapping_add(self.addend) };
        (u16::from(first_sum) + u16::from(self.strength_bonus)) * u16::from(self.factor)
    }

    /// Rolls a blow from random bytes: two, and a third if it lands.
    #[inline]
    pub fn roll(&self, mut next_byte: impl FnMut() -> u8) -> Rolled {
        let rolls = [next_byte(), next_byte()].map(|byte| scale(byte, ROLL_BOUND));
        let margin = self.lead + i32::from(rolls[0]) - i32::from(rolls[1]);
        let landed = quality(margin).map(|quality| (quality, scale(next_byte(), self.range)));
        Rolled { rolls, margin, landed }
    }
}

impl Matchup {
    #[inline]
    pub(crate) fn exchange(&self) -> Exchange {
        let attacker = &self.attacker;
        let addend = attacker.unwrapped_damage(0);
        Exchange {
            lead: i32::from(self.attack_score) - i32::from(self.defence_score),
            range: attacker.weapon.range,
            addend: if self.damage_stops_at_255 { addend.min(u8::MAX.into()) as u8 } else { addend as u8 },
            stops_at_255: self.damage_stops_at_255,
            strength_bonus: self.strength_bonus(),
            factor: self.damage_factor(),
        }
    }

    /// What the attacker's strength adds to the raw damage.
    pub fn strength_bonus(&self) -> u8 {
        // Original bug (docs/quirks.md#strength-wraps): a monster's strength is stored as a byte here.
        strength_bonus(self.attacker.strength & 0xFF) as u8
    }

    /// The factor applied to raw damage for a backstab (unless cancelled) and for double damage.
    pub fn damage_factor(&self) -> u8 {
        let factor = if self.stance.backstab { BACKSTAB_FACTOR } else { 1 };
        if self.stance.double_damage { DOUBLE_DAMAGE_FACTOR * factor } else { factor }
    }

    /// Resolves one blow, stepping the generator twice for a miss and three times for a hit.
    #[inline]
    pub fn strike(&self, generator: &mut Generator) -> Blow {
        self.strike_with(|| generator.step())
    }

    /// Resolves one blow from any source of random bytes.
    #[inline]
    pub fn strike_with(&self, next_byte: impl FnMut() -> u8) -> Blow {
        let exchange = self.exchange();
        let Rolled { rolls, margin, landed } = exchange.roll(next_byte);
        let hit = landed.map(|(quality, draw)| {
            let raw = exchange.raw(draw);
            let cut = armour_cut(self.defender.armour, quality);
            Hit { quality, draw, raw, cut, left: raw.saturating_sub(cut), multiplier: multiplier(quality) }
        });
        let damage = hit.map_or(0, |hit| hit.left * hit.multiplier);
        Blow { rolls, margin, hit, damage }
    }
}

impl Rules {
    /// Resolves a blow like [`Matchup::strike`], but an installed law, if any, replaces the armour cut.
    #[inline]
    pub(crate) fn strike(&self, matchup: &Matchup, generator: &mut Generator) -> Blow {
        let mut blow = matchup.strike(generator);
        if let (Some(law), Some(hit)) = (&self.law, &mut blow.hit) {
            hit.left = law.damage_left(hit.raw, matchup.defender.armour, hit.quality);
            hit.cut = hit.raw.saturating_sub(hit.left);
            blow.damage = hit.left * hit.multiplier;
        }
        blow
    }
}

/// A margin's quality; `None` for a miss.
pub fn quality(margin: i32) -> Option<u8> {
    const WORST: i32 = WORST_QUALITY as i32;
    match margin {
        _ if margin <= MISS_MARGIN => None,
        ..0 => Some(WORST_QUALITY),
        0..=WORST => Some((WORST - margin) as u8),
        _ => Some(1),
    }
}

/// The damage that armour stops: half the armour value.
pub fn armour_cut(armour: u8, quality: u8) -> u16 {
    // Original quirk (docs/quirks.md#odd-armour-rounding): 0 rounds up as well as 8 to 15.
    let rounds_up = matches!(quality & 15, 0 | 8..);
    (u16::from(armour) + u16::from(rounds_up)) / 2
}

pub fn multiplier(quality: u8) -> u16 {
    MULTIPLIERS.iter().find(|(bound, _)| quality < *bound).map_or(1, |(_, multiplier)| *multiplier)
}
