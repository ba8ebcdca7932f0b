//! Attack and defence scores, as the game's `Prepare_AttackAndDefenceScores` computes them.

use serde::{Deserialize, Serialize};

use super::{Combatant, Rules};
use crate::game::Fighter;
use crate::game::numbers::SCORE_PER_POINT;
use crate::game::rule_mod::Fix;

/// The flags that the game sets before a blow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Stance {
    /// The attacker strikes from behind.
    pub backstab: bool,
    /// The defender is defending.
    pub guard: bool,
    /// The Extended Levels' doubling of raw damage; other editions ignore it.
    pub double_damage: bool,
}

/// Two fighters with their scores: everything about a blow that does not depend on the generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Matchup {
    /// The attacker's combat values.
    pub attacker: Combatant,
    /// The defender's combat values.
    pub defender: Combatant,
    /// Added to the attacker's roll.
    pub attack_score: u16,
    /// Added to the defender's roll.
    pub defence_score: u16,
    /// Whether a backstab doubled the attack score.
    pub backstab_scored: bool,
    /// The flags after both fighters are loaded, which may have cancelled a backstab.
    pub stance: Stance,
    pub(crate) damage_stops_at_255: bool,
}

impl Rules {
    /// Loads and scores the attacker, then the defender.
    #[inline]
    pub fn matchup(&self, attacker: &Fighter, defender: &Fighter, mut stance: Stance) -> Matchup {
        let attacker = self.combatant(attacker, &mut stance.backstab);
        let backstab_scored = stance.backstab;
        let fixes = self.armour.fixes;
        let defenders_flag = if fixes.has(Fix::SharedBackstabFlag) { &mut false } else { &mut stance.backstab };
        let defender = self.combatant(defender, defenders_flag);
        stance.double_damage &= self.armour.edition().has_double_damage();
        Matchup {
            attack_score: score(attacker.attack_points(), attacker.weapon.attack, backstab_scored),
            defence_score: score(defender.defence_points(), defender.weapon.defence, stance.guard),
            attacker,
            defender,
            backstab_scored,
            stance,
            damage_stops_at_255: fixes.has(Fix::DamageWraps),
        }
    }
}

impl Combatant {
    /// The attack points from level, strength and agility.
    pub fn attack_points(&self) -> u16 {
        2 * self.level + self.strength.saturating_sub(16) / 16 + self.agility.saturating_sub(20) / 16
    }

    /// The defence points from level and agility.
    pub fn defence_points(&self) -> u16 {
        self.level + self.agility / 8
    }
}

fn score(points: u16, weapon: u8, is_doubled: bool) -> u16 {
    let score = SCORE_PER_POINT * points + stale_byte(points) + u16::from(weapon);
    if is_doubled { 2 * score } else { score }
}

/// The amount that a bug adds to a score: the high byte of the points.
pub fn stale_byte(points: u16) -> u16 {
    // Original bug (docs/quirks.md#stale-high-byte): the weapon's byte is moved over a copy of the points.
    points & 0xFF00
}
