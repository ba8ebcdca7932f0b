//! The constants of the game's rules, shared by the native rules, explanations, checks and generated code.

use super::objects;
use crate::release::Edition;

/// A monster stat that grows with level: `base + per_level × level`.
pub struct ByLevel {
    pub base: u16,
    pub per_level: u16,
}

impl ByLevel {
    pub const fn at(&self, level: u16) -> u16 {
        self.base + self.per_level * level
    }
}

/// The bits of a monster's level byte that are its level.
pub const MONSTER_LEVEL_MASK: u8 = 0x7F;
pub const MONSTER_STRENGTH: ByLevel = ByLevel { base: 30, per_level: 4 };
pub const MONSTER_AGILITY: ByLevel = ByLevel { base: 20, per_level: 2 };
/// A monster's armour is its level times the first number, divided by the second.
pub const MONSTER_ARMOUR: [u16; 2] = [3, 2];

/// What a champion adds to its strength in a fight.
pub const COMBAT_STRENGTH: u16 = 8;
/// The vitality that a champion loses for each blow given or taken.
pub const VITALITY_COST: u8 = 3;
/// The inventory screen shows this number minus the armour.
pub const UNARMOURED_DISPLAY: u8 = 10;

/// What each point of level, strength and agility adds to a score.
pub const SCORE_PER_POINT: u16 = 5;
/// Each side's roll is below this.
pub const ROLL_BOUND: u8 = 100;
/// A margin this low, or lower, misses.
pub const MISS_MARGIN: i32 = -64;
/// The quality of a hit with no margin to spare. Each point of margin lowers it by one, and lower is better.
pub const WORST_QUALITY: u8 = 64;
/// Added to a hit's damage roll, so that a roll of 0 still wounds.
pub const LEAST_DRAW: u8 = 1;
pub const BACKSTAB_FACTOR: u8 = 3;
pub const DOUBLE_DAMAGE_FACTOR: u8 = 2;
/// Pairs of limit and factor: a quality below the limit multiplies the damage by the factor, and any other by 1.
pub const MULTIPLIERS: [(u8, u16); 3] = [(10, 4), (25, 3), (40, 2)];

/// What strength adds to the raw damage.
pub const fn strength_bonus(strength: u16) -> u16 {
    strength.saturating_sub(20) / 8
}

/// The stock armour of a monster, whose `level` has no bits outside [`MONSTER_LEVEL_MASK`].
pub fn monster_armour(level: u8) -> u8 {
    let [factor, divisor] = MONSTER_ARMOUR;
    (factor * u16::from(level) / divisor) as u8
}

/// A monster's starting hit points before truncation to a word. `table` gives the points per level at low levels.
pub fn unwrapped_hit_points(level: u8, table: &[u8], edition: Edition) -> u32 {
    let (middle, first_high_level) = match edition {
        Edition::Retail | Edition::StDemo => (250, 25),
        Edition::Extended => (200, 30),
    };
    let past_table = if level < first_high_level { middle } else { 400 };
    let per_level = table.get(usize::from(level)).map_or(past_table, |per_level| u32::from(*per_level));
    u32::from(level) * per_level + 25
}

pub fn hit_points(level: u8, table: &[u8], edition: Edition) -> u16 {
    // Original bug (docs/quirks.md#monster-hit-points-wrap): only the low word is kept.
    unwrapped_hit_points(level, table, edition) as u16
}

/// The upper bound on damage before armour: a full byte plus the highest strength bonus, times every factor.
pub fn most_raw_damage(edition: Edition) -> u16 {
    let byte = u16::from(u8::MAX);
    let doubling = if edition.has_double_damage() { DOUBLE_DAMAGE_FACTOR } else { 1 };
    (byte + strength_bonus(byte)) * u16::from(BACKSTAB_FACTOR * doubling)
}

/// The constants that an edition's code uses to compute armour from a spell, body armour and gloves.
#[derive(Debug)]
pub struct ArmourNumbers {
    /// An Armour spell gives `spell_factor · (power + boost)`.
    pub spell_factor: u8,
    /// Body armour gives `body_factor · grade + body_base`, where the first body armour has grade 0.
    pub body_factor: u8,
    pub body_base: u8,
    pub gloves_factor: u8,
}

impl ArmourNumbers {
    pub fn of(edition: Edition) -> &'static Self {
        match edition {
            Edition::Retail | Edition::StDemo => {
                &Self { spell_factor: 1, body_factor: 2, body_base: 3, gloves_factor: 1 }
            }
            Edition::Extended => &Self { spell_factor: 2, body_factor: 4, body_base: 8, gloves_factor: 4 },
        }
    }

    /// The armour that any object gives in the body slot.
    pub fn body(&self, code: u8) -> u8 {
        let grade = code.wrapping_sub(*objects::BODY_ARMOUR.start());
        grade.wrapping_mul(self.body_factor).wrapping_add(self.body_base)
    }

    /// The armour that any object adds in the gloves slot.
    pub fn gloves(&self, code: u8) -> u8 {
        code.wrapping_sub(*objects::GLOVES.start()).wrapping_mul(self.gloves_factor)
    }

    /// The armour that body armour or gloves give in their own slot.
    pub fn piece(&self, code: u8) -> u8 {
        if objects::GLOVES.contains(&code) { self.gloves(code) } else { self.body(code) }
    }
}
