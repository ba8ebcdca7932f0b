//! Effective armour, as the game's `Calculate_CharacterArmourLevel` computes it.

use serde::Serialize;

use crate::game::numbers::{ArmourNumbers, MONSTER_LEVEL_MASK, UNARMOURED_DISPLAY};
use crate::game::rule_mod::{Fix, Fixes, RuleMod};
use crate::game::{ARMOUR_SPELL, Champion, Fighter, Game, Unavailable, objects, worn_power};
use crate::release::Edition;

/// An edition's armour rule, with a copy's armour values.
#[derive(Clone, Copy, Debug)]
pub struct ArmourRules {
    edition: Edition,
    numbers: &'static ArmourNumbers,
    body: [u8; 9],
    shields: [u8; 7],
    gloves: [u8; 5],
    /// Monster armour, indexed by level.
    monsters: [u8; MONSTER_LEVEL_MASK as usize + 1],
    /// The installed bug fixes. Empty unless these are a copy's own rules.
    pub(crate) fixes: Fixes,
}

/// A champion's armour, term by term: the best of `stored`, `spell` and `body`, plus `gloves` and `shield`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Armour {
    /// The armour stored in the champion's record.
    pub stored: u8,
    /// Armour from a worn Armour spell.
    pub spell: Option<u8>,
    /// Armour from the object in the body slot.
    pub body: Option<u8>,
    /// Armour added by the gloves.
    pub gloves: Option<u8>,
    /// Armour added by the shield.
    pub shield: Option<u8>,
    #[serde(skip)]
    stops_at_255: bool,
}

impl Armour {
    /// The effective armour.
    pub fn total(&self) -> u8 {
        to_byte(self.unwrapped(), self.stops_at_255)
    }

    /// Whether the sum of the terms overflows a byte, so that the total wraps around.
    pub fn wraps(&self) -> bool {
        self.unwrapped() > 255 && !self.stops_at_255
    }

    /// The highest of `stored`, `spell` and `body`, which do not stack.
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
    /// The released game's rule, with a copy's own armour values. An installed fix is left out.
    pub fn of(game: &Game) -> Result<Self, Unavailable> {
        Ok(Self::with_values(game.edition(), game.shields()?, game.rule_mod()))
    }

    /// The edition's rule with a copy's armour values, including the fixes installed in the copy.
    pub(crate) fn of_own_code(game: &Game) -> Result<Self, Unavailable> {
        Ok(Self { fixes: game.rule_mod().fixes, ..Self::of(game)? })
    }

    /// An edition's rule, with the armour of shields `$24` to `$2A`.
    pub fn new(edition: Edition, shields: [u8; 7]) -> Self {
        Self::with_values(edition, shields, &RuleMod::default())
    }

    fn with_values(edition: Edition, shields: [u8; 7], values: &RuleMod) -> Self {
        let piece = |first: &u8, row: usize| values.piece(first + row as u8, edition);
        Self {
            edition,
            numbers: ArmourNumbers::of(edition),
            body: std::array::from_fn(|row| piece(objects::BODY_ARMOUR.start(), row)),
            shields,
            gloves: std::array::from_fn(|row| piece(objects::GLOVES.start(), row)),
            monsters: std::array::from_fn(|level| values.monster_armour(level as u8)),
            fixes: Fixes::default(),
        }
    }

    /// The edition that this rule belongs to.
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// A champion's armour, term by term.
    #[inline]
    pub fn terms(&self, champion: &Champion) -> Armour {
        let look_up = |table: &[u8], first: &u8, code: u8| table.get(usize::from(code.wrapping_sub(*first))).copied();
        // Original bug (docs/quirks.md#anything-is-armour): any code but 0 gets an armour value, armour or not.
        let wrong_kind = |graded: u8| if self.fixes.has(Fix::AnythingIsArmour) { 0 } else { graded };
        let body = |code| {
            look_up(&self.body, objects::BODY_ARMOUR.start(), code)
                .unwrap_or_else(|| wrong_kind(self.numbers.body(code)))
        };
        let gloves = |code| {
            look_up(&self.gloves, objects::GLOVES.start(), code)
                .unwrap_or_else(|| wrong_kind(self.numbers.gloves(code)))
        };
        let worn = |code: u8| Some(code).filter(|code| *code != 0);
        let stops_at_255 = self.fixes.has(Fix::ArmourWraps);
        Armour {
            stored: champion.stored_armour,
            spell: worn_power(champion.worn_spell, ARMOUR_SPELL)
                .map(|power| to_byte(self.unwrapped_spell(power, champion), stops_at_255)),
            body: worn(champion.pockets.body).map(body),
            gloves: worn(champion.gloves).map(gloves),
            shield: look_up(&self.shields, objects::SHIELDS.start(), champion.pockets.shield),
            stops_at_255,
        }
    }

    #[inline]
    pub(crate) fn unwrapped_spell(&self, power: u8, champion: &Champion) -> u16 {
        let boost = if self.edition.has_spell_boost() { champion.spell_boost } else { 0 };
        (u16::from(power) + u16::from(boost)) * u16::from(self.numbers.spell_factor)
    }

    /// The effective armour of a champion or a monster.
    #[inline]
    pub fn total(&self, fighter: &Fighter) -> u8 {
        match fighter {
            Fighter::Champion { champion, .. } => self.terms(champion).total(),
            Fighter::Monster { level, .. } => self.monsters[usize::from(level & MONSTER_LEVEL_MASK)],
        }
    }
}

#[inline]
fn to_byte(sum: u16, stops_at_255: bool) -> u8 {
    // Original bug (docs/quirks.md#armour-wraps): the sum is a byte.
    if stops_at_255 { sum.min(u8::MAX.into()) as u8 } else { sum as u8 }
}
