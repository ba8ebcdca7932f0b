//! What the rules take from a copy, and the constants in which the editions differ.

use super::ArmourRules;
use crate::game::{Game, Profession, Unavailable, Weapon};
use crate::release::Edition;

/// The constants that an edition has in its code.
#[derive(Debug)]
pub(super) struct Constants {
    /// An Armour spell gives `spell_factor · (power + boost)`.
    pub spell_factor: u8,
    /// Body armour gives `body_factor · grade + body_base`.
    pub body_factor: u8,
    pub body_base: u8,
    pub gloves_factor: u8,
    pub monster_weapon: Weapon,
    /// The Ace of Swords without Chaos Gloves; retail keeps the table's range.
    pub weak_ace: fn(Weapon) -> Weapon,
}

const RETAIL: Constants = Constants {
    spell_factor: 1,
    body_factor: 2,
    body_base: 3,
    gloves_factor: 1,
    monster_weapon: Weapon::new([8, 0, 0, 0]),
    weak_ace: |ace| Weapon::new([ace.range, 0, 5, 5]),
};

const EXTENDED: Constants = Constants {
    spell_factor: 2,
    body_factor: 4,
    body_base: 8,
    gloves_factor: 4,
    monster_weapon: Weapon::new([16, 10, 0, 0]),
    weak_ace: |_| Weapon::new([20, 12, 10, 15]),
};

impl Constants {
    pub fn of(edition: Edition) -> &'static Self {
        match edition {
            Edition::Retail | Edition::StDemo => &RETAIL,
            Edition::Extended => &EXTENDED,
        }
    }
}

/// Everything that a blow depends on, apart from the fighters.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(super) armour: ArmourRules,
    pub(super) weapons: [Weapon; 16],
    pub(super) form_professions: Option<[Profession; 256]>,
}

impl Rules {
    /// The rules of a copy, with its own tables.
    pub fn of(game: &Game) -> Result<Self, Unavailable> {
        if !game.edition().has_known_attack() {
            return Err(Unavailable::EarlierAttack);
        }
        Ok(Self::new(ArmourRules::of(game)?, game.weapons()?, game.form_professions()?))
    }

    /// Rules from loose tables. Without `form_professions`, a champion's index decides the profession.
    pub fn new(armour: ArmourRules, weapons: [Weapon; 16], form_professions: Option<[Profession; 256]>) -> Self {
        Self { armour, weapons, form_professions }
    }

    /// The part that decides armour.
    pub fn armour(&self) -> &ArmourRules {
        &self.armour
    }

    /// Whether the edition has a double-damage flag.
    pub fn has_double_damage(&self) -> bool {
        self.armour.edition().has_double_damage()
    }
}
