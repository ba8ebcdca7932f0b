//! The values that one fighter brings to a blow.

use serde::Serialize;

use super::Rules;
use crate::game::numbers::{COMBAT_STRENGTH, MONSTER_AGILITY, MONSTER_LEVEL_MASK, MONSTER_STRENGTH, VITALITY_COST};
use crate::game::{Champion, Fighter, Game, Profession, Unavailable, WARPOWER, Weapon, objects, worn_power};
use crate::release::Edition;

/// A fighter as the attack routine sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Combatant {
    /// The effective level, after scaling by profession and adding Warpower.
    pub level: u16,
    /// Effective strength. A champion's fits in a byte; a monster's can exceed 255.
    pub strength: u16,
    /// Agility after Warpower.
    pub agility: u16,
    /// Effective armour.
    pub armour: u8,
    /// The weapon's values, weakened for an Ace of Swords held without Chaos Gloves.
    pub weapon: Weapon,
    /// The weapon's object code; `None` for bare hands and monsters.
    pub weapon_code: Option<u8>,
    /// A champion's vitality after the blow.
    pub vitality: Option<u8>,
}

impl Rules {
    /// Computes a fighter's combat values. Clears `backstab` if a champion's weapon is not a dagger.
    #[inline]
    pub(crate) fn combatant(&self, fighter: &Fighter, backstab: &mut bool) -> Combatant {
        let armour = self.armour.total(fighter);
        let (index, champion) = match fighter {
            Fighter::Champion { index, champion } => (*index, champion),
            Fighter::Monster { level, .. } => {
                let level = u16::from(level & MONSTER_LEVEL_MASK);
                return Combatant {
                    level,
                    strength: MONSTER_STRENGTH.at(level),
                    agility: MONSTER_AGILITY.at(level),
                    armour,
                    weapon: monster_weapon(self.armour.edition()),
                    weapon_code: None,
                    vitality: None,
                };
            }
        };
        let weapon_code = champion.weapon_code();
        // Original bug (docs/quirks.md#shared-backstab-flag): a defender runs this too.
        *backstab &= weapon_code.is_none_or(|code| objects::DAGGERS.contains(&code));
        let level = if *backstab { champion.level.into() } else { self.profession_level(index, champion) };
        let warpower = worn_power(champion.worn_spell, WARPOWER);
        Combatant {
            level: level + warpower.map_or(0, |power| u16::from(power / 4 + 1)),
            // Original bug (docs/quirks.md#strength-wraps): both sums are bytes.
            strength: unwrapped_strength(champion) & 0xFF,
            agility: unwrapped_agility(champion) & 0xFF,
            armour,
            weapon: weapon_code.map_or(Weapon::default(), |code| self.weapon(code, champion)),
            weapon_code,
            vitality: Some(champion.vitality.saturating_sub(VITALITY_COST)),
        }
    }

    /// A champion's profession.
    pub fn profession(&self, index: u8, champion: &Champion) -> Profession {
        Profession::of(index, champion, self.form_professions.as_ref())
    }

    fn weapon(&self, code: u8, champion: &Champion) -> Weapon {
        let weapon = self.weapons[usize::from(code & 15)];
        if champion.has_weak_ace() { weak_ace(weapon, self.armour.edition()) } else { weapon }
    }

    fn profession_level(&self, index: u8, champion: &Champion) -> u16 {
        let level = u16::from(champion.level);
        match self.profession(index, champion) {
            Profession::Warrior => level,
            Profession::Adventurer => adventurer_level(champion.level),
            Profession::Wizard | Profession::Cutpurse => level / 4,
        }
    }
}

/// The weapon values that an edition hard-codes for every monster.
fn monster_weapon(edition: Edition) -> Weapon {
    match edition {
        Edition::Retail | Edition::StDemo => Weapon::new([8, 0, 0, 0]),
        Edition::Extended => Weapon::new([16, 10, 0, 0]),
    }
}

/// The Ace of Swords without Chaos Gloves; retail keeps the table's range.
fn weak_ace(ace: Weapon, edition: Edition) -> Weapon {
    match edition {
        Edition::Retail | Edition::StDemo => Weapon::new([ace.range, 0, 5, 5]),
        Edition::Extended => Weapon::new([20, 12, 10, 15]),
    }
}

/// An Adventurer's effective level, which is meant to be three quarters of the real level.
pub fn adventurer_level(level: u8) -> u16 {
    let level = u16::from(level);
    // Original bug (docs/quirks.md#adventurer-level-wraps): the last addition is byte-sized.
    ((2 * level) & 0x100 | (3 * level) & 0xFF) / 4
}

/// A champion's effective strength, before the game truncates it to a byte.
#[inline]
pub fn unwrapped_strength(champion: &Champion) -> u16 {
    u16::from(champion.strength) + warpower(champion) + COMBAT_STRENGTH
}

/// A champion's effective agility, before the game truncates it to a byte.
#[inline]
pub fn unwrapped_agility(champion: &Champion) -> u16 {
    u16::from(champion.agility) + warpower(champion)
}

fn warpower(champion: &Champion) -> u16 {
    worn_power(champion.worn_spell, WARPOWER).unwrap_or(0).into()
}

/// Starting hit points: from a champion's record; for a monster, the given value or else that for its level.
pub fn starting_hit_points(game: &Game, fighter: &Fighter) -> Result<u16, Unavailable> {
    match fighter {
        Fighter::Champion { champion, .. } => Ok(champion.hp),
        Fighter::Monster { hp: Some(hp), .. } => Ok(*hp),
        Fighter::Monster { level, hp: None } => game.monster_hit_points(*level),
    }
}
