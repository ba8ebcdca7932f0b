//! `Calculate_CharacterArmourLevel`.

use serde::Serialize;

use super::numbers::{MONSTER_ARMOUR, MONSTER_LEVEL_MASK, UNARMOURED_DISPLAY};
use super::rules::Constants;
use crate::game::{ARMOUR_SPELL, Champion, Fighter, Game, Unavailable, objects, worn_power};
use crate::release::Edition;

/// An edition's armour rule, with a copy's shield table.
#[derive(Clone, Copy, Debug)]
pub struct ArmourRules {
    edition: Edition,
    pub(super) constants: &'static Constants,
    shields: [u8; 7],
}

/// A champion's armour, term by term: the best of `stored`, `spell` and `body`, plus `gloves` and `shield`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Armour {
    /// The record's own armour.
    pub stored: u8,
    /// What a worn Armour spell offers.
    pub spell: Option<u8>,
    /// What the body slot offers.
    pub body: Option<u8>,
    /// What the gloves add.
    pub gloves: Option<u8>,
    /// What the shield adds.
    pub shield: Option<u8>,
}

impl Armour {
    /// The effective armour.
    pub fn total(&self) -> u8 {
        // Original bug (docs/quirks.md#armour-wraps): the sum is a byte.
        self.unwrapped() as u8
    }

    /// Whether the terms add up to more than a byte holds.
    pub fn wraps(&self) -> bool {
        self.unwrapped() > 255
    }

    /// The best of the three terms that do not add.
    pub fn base(&self) -> u8 {
        self.stored.max(self.spell.unwrap_or(0)).max(self.body.unwrap_or(0))
    }

    /// The figure that the inventory screen shows for an effective armour.
    pub fn displayed(armour: u8) -> i8 {
        UNARMOURED_DISPLAY.wrapping_sub(armour) as i8
    }

    pub(crate) fn unwrapped(&self) -> u16 {
        u16::from(self.base()) + u16::from(self.gloves.unwrap_or(0)) + u16::from(self.shield.unwrap_or(0))
    }
}

impl ArmourRules {
    /// The rule of a copy, with its own shield table.
    pub fn of(game: &Game) -> Result<Self, Unavailable> {
        Ok(Self::new(game.edition(), game.shields()?))
    }

    /// An edition's rule, with the armour of shields `$24` to `$2A`.
    pub fn new(edition: Edition, shields: [u8; 7]) -> Self {
        Self { edition, constants: Constants::of(edition), shields }
    }

    /// The edition whose rule it is.
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// A champion's armour, term by term.
    #[inline]
    pub fn terms(&self, champion: &Champion) -> Armour {
        let Constants { body_factor, body_base, gloves_factor, .. } = *self.constants;
        // Original bug (docs/quirks.md#anything-is-armour): any code but 0 is graded, armour or not.
        let grade = |code: u8, first: &u8| (code != 0).then(|| code.wrapping_sub(*first));
        let shield = champion.pockets.shield.wrapping_sub(*objects::SHIELDS.start());
        Armour {
            stored: champion.stored_armour,
            spell: worn_power(champion.worn_spell, ARMOUR_SPELL)
                .map(|power| self.unwrapped_spell(power, champion) as u8),
            body: grade(champion.pockets.body, objects::BODY_ARMOUR.start())
                .map(|grade| grade.wrapping_mul(body_factor).wrapping_add(body_base)),
            gloves: grade(champion.gloves, objects::GLOVES.start()).map(|grade| grade.wrapping_mul(gloves_factor)),
            shield: self.shields.get(usize::from(shield)).copied(),
        }
    }

    #[inline]
    pub(crate) fn unwrapped_spell(&self, power: u8, champion: &Champion) -> u16 {
        let boost = if self.edition.has_spell_boost() { champion.spell_boost } else { 0 };
        (u16::from(power) + u16::from(boost)) * u16::from(self.constants.spell_factor)
    }

    /// The effective armour of a champion or a monster.
    #[inline]
    pub fn total(&self, fighter: &Fighter) -> u8 {
        match fighter {
            Fighter::Champion { champion, .. } => self.terms(champion).total(),
            Fighter::Monster { level, .. } => {
                let [factor, divisor] = MONSTER_ARMOUR;
                (factor * u16::from(level & MONSTER_LEVEL_MASK) / divisor) as u8
            }
        }
    }
}
