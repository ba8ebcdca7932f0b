//! The numbers that every edition's rules share. Explanations and checks read them here.

/// A value of a monster: `base + per_level × level`.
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
/// A monster's armour is its level times the first, divided by the second.
pub const MONSTER_ARMOUR: [u16; 2] = [3, 2];

/// What a champion adds to its strength in a fight.
pub const COMBAT_STRENGTH: u16 = 8;
/// What each blow, given or taken, costs a champion.
pub const VITALITY_COST: u8 = 3;
/// The inventory screen shows this less the armour.
pub const UNARMOURED_DISPLAY: u8 = 10;

/// What each point of level, strength and agility adds to a score.
pub const SCORE_PER_POINT: u16 = 5;
/// Each side's roll is below this.
pub const ROLL_BOUND: u8 = 100;
/// A margin this low, or lower, misses.
pub const MISS_MARGIN: i32 = -64;
/// The quality of a hit with no margin to spare. Each point of margin lowers it by one, and lower is better.
pub const WORST_QUALITY: u8 = 64;
/// What a hit adds to its draw, so that a draw of 0 still wounds.
pub const LEAST_DRAW: u8 = 1;
pub const BACKSTAB_FACTOR: u8 = 3;
pub const DOUBLE_DAMAGE_FACTOR: u8 = 2;
/// A quality below the first of a pair multiplies the damage by the second. Any other multiplies it by 1.
pub const MULTIPLIERS: [(u8, u16); 3] = [(10, 4), (25, 3), (40, 2)];

/// What strength adds to the raw damage.
pub const fn strength_bonus(strength: u16) -> u16 {
    strength.saturating_sub(20) / 8
}
