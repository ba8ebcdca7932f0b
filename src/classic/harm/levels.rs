//! Gaining a level, and a champion's initial values in a new game.

use super::experience::IS_GIVEN;
use super::{Dice, HarmRules, NONE};
use crate::game::{Champion, Profession};

const HIGHEST_RETAIL_LEVEL: u8 = 14;
const HIGHEST_STAT: u8 = 99;
/// The value that retail gives maximum hit points when they would overflow a byte.
const OVERFLOWED_HP: u16 = 253;
/// At this level, a champion of the Extended Levels may choose a colour of their added spells.
const LEVEL_OF_ADDED_SPELLS: u8 = 15;
const NO_ADDED_SPELLS: u8 = 0x7F;

/// Rolls a die. Any number of sides other than 4 or 6 counts as 8.
fn roll(sides: u8, dice: &mut Dice) -> u8 {
    match sides {
        6 => dice.die.roll(),
        4 => dice.roll_eight().div_ceil(2),
        _ => dice.roll_eight(),
    }
}

impl HarmRules {
    /// Whether the champion would gain a level at its next sleep.
    pub fn is_level_due(&self, champion: &Champion) -> bool {
        !self.can_gain_experience(champion) && champion.level < self.highest_level(champion)
    }

    /// The highest level that a champion can reach.
    pub fn highest_level(&self, champion: &Champion) -> u8 {
        if self.is_recruit(champion) {
            champion.level
        } else if self.edition.has_level_limits() {
            HIGHEST_RETAIL_LEVEL
        } else {
            u8::MAX
        }
    }

    pub fn level_up(&self, id: u8, champion: &mut Champion, dice: &mut Dice) {
        if self.is_recruit(champion) {
            return;
        }
        let has_limits = self.edition.has_level_limits();
        champion.level = champion.level.wrapping_add(1);
        if !has_limits && champion.level == LEVEL_OF_ADDED_SPELLS {
            champion.unknown_0f = NONE;
        }

        // Wizards and Cutpurses have the odd ids; the random part of their gain is halved.
        let (least, mask) = if has_limits { (9, 15) } else { (30, 63) };
        let max_hp = champion.max_hp.wrapping_add(least + u16::from((dice.byte() & mask) >> (id & 1)));
        champion.max_hp = if has_limits && max_hp > u8::MAX.into() { OVERFLOWED_HP } else { max_hp };

        let highest = if has_limits { HIGHEST_STAT } else { u8::MAX };
        let mut grow = |stat: &mut u8, sides: u8| *stat = stat.wrapping_add(roll(sides, dice)).min(highest);
        grow(&mut champion.max_vitality, 8);
        let mut stats =
            [&mut champion.strength, &mut champion.agility, &mut champion.intelligence, &mut champion.charisma];
        if has_limits {
            stats.reverse();
        }
        for (stat, sides) in stats.into_iter().zip(self.tables.gain_dice[usize::from(id & 3)]) {
            grow(stat, sides);
        }

        let is_wizard = Profession::from_code(id) == Profession::Wizard;
        champion.spells_owed = (champion.spells_owed & !IS_GIVEN) + u8::from(is_wizard);
        self.settle(id, champion);
    }

    /// Recomputes the values derived from level and stats: spell points, experience needed, and speed.
    pub fn settle(&self, id: u8, champion: &mut Champion) {
        self.forget_spells_that_cannot_be_bought(champion);
        let wizard_level = self.skill_level(id, champion, Profession::Wizard);
        champion.max_spell_points =
            wizard_level.wrapping_mul(4).wrapping_add(champion.intelligence / 2).min(HIGHEST_STAT);
        let need = self.tables.need[usize::from(champion.level)];
        champion.set_progress(u16::from(need) << 8 | champion.progress() & 0xFF);
        // Original bug (docs/quirks.md#the-fastest-become-slow): the difference is a byte.
        champion.speed = 15_u8.wrapping_sub(champion.agility / 16 + champion.level / 2).max(8) << 4;
    }

    /// A champion from the executable, as it is after a new game starts.
    pub fn in_a_new_game(&self, id: u8, mut champion: Champion) -> Champion {
        champion.worn_spell = 0;
        champion.spell_to_cast = NONE;
        champion.spells_owed = 0;
        champion.attack_cooldown = 0;
        champion.set_progress(0xFF);
        if self.edition.has_spell_boost() {
            champion.spell_boost = 0;
            champion.gloves = 0;
            champion.unknown_0f = NO_ADDED_SPELLS;
        }
        self.settle(id, &mut champion);
        champion.spell_points = champion.max_spell_points;
        champion
    }
}
