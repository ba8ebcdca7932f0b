//! The tables that the rules read from a copy.

use super::ArmourRules;
use crate::game::rule_mod::{Fix, InstalledLaw};
use crate::game::{Game, Profession, Unavailable, Weapon};

/// Everything that a blow depends on, apart from the fighters.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(super) armour: ArmourRules,
    pub(super) weapons: [Weapon; 16],
    pub(super) form_professions: Option<[Profession; 256]>,
    /// The installed law. `None` unless these are a copy's own rules.
    pub(super) law: Option<InstalledLaw>,
}

impl Rules {
    /// The released game's rules, with a copy's own tables and armour values. An installed law or fix is left out.
    pub fn of(game: &Game) -> Result<Self, Unavailable> {
        if !game.edition().has_known_attack() {
            return Err(Unavailable::EarlierAttack);
        }
        Ok(Self::new(ArmourRules::of(game)?, game.weapons()?, game.form_professions()?))
    }

    /// The rules with a copy's tables and armour values, including the law and fixes installed in the copy.
    pub(crate) fn of_own_code(game: &Game) -> Result<Self, Unavailable> {
        let classic = Self::of(game)?;
        Ok(Self { armour: ArmourRules::of_own_code(game)?, law: game.rule_mod().law.clone(), ..classic })
    }

    /// Builds rules from the given tables. Without `form_professions`, a champion's index decides the profession.
    pub fn new(armour: ArmourRules, weapons: [Weapon; 16], form_professions: Option<[Profession; 256]>) -> Self {
        Self { armour, weapons, form_professions, law: None }
    }

    /// The rules for effective armour.
    pub fn armour(&self) -> &ArmourRules {
        &self.armour
    }

    /// The weapon table, in the order of the objects' codes.
    pub(crate) fn weapons(&self) -> [Weapon; 16] {
        self.weapons
    }

    /// The installed law that replaces the armour step, if any.
    pub(crate) fn law(&self) -> Option<&InstalledLaw> {
        self.law.as_ref()
    }

    /// Whether a party member takes a blow's full damage, rather than only its low byte.
    pub(crate) fn takes_full_damage(&self) -> bool {
        self.armour.edition().has_word_hit_points() || self.armour.fixes.has(Fix::LowByteOfDamage)
    }
}
