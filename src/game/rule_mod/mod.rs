//! Rules that wych puts into a copy's code: a law, armour values, and fixes of the original's bugs.
//!
//! The spare range holds a stamp that describes the rules, followed by their code. A copy counts as stamped only if
//! reinstalling the rules in its stamp gives exactly the same bytes, so the stamp alone is never trusted.

mod armour_routine;
mod fix;
mod install;
mod installed;
mod routines;
mod stamp;

use std::collections::BTreeMap;

pub use fix::{Fix, Fixes};
pub use installed::{Installed, Part, PartKind};
pub use stamp::MARK as STAMP_MARK;

use super::numbers::{self, ArmourNumbers, MONSTER_ARMOUR, MONSTER_LEVEL_MASK, MULTIPLIERS, WORST_QUALITY};
use super::objects;
use crate::formula::{Definition, Domain, Formula, Inputs, Scale};
use crate::release::Edition;
use crate::text::Mistake;

/// How a copy's rules differ from its release's. The default value means no difference.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleMod {
    /// The law that replaces the game's armour step.
    pub law: Option<InstalledLaw>,
    /// The armour values of body armour and gloves that differ from stock, by object code.
    pieces: BTreeMap<u8, u8>,
    /// The formula for a monster's armour, or `None` for the stock rule.
    monster_armour: Option<Formula>,
    pub fixes: Fixes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InstalledLaw {
    pub definition: Definition,
    pub scale: Scale,
}

/// The code of each body armour, and then of each pair of gloves.
pub fn pieces() -> impl Iterator<Item = u8> {
    objects::BODY_ARMOUR.chain(objects::GLOVES)
}

/// The inputs that a law's formula can receive, if no blow's raw damage exceeds `most_raw`.
pub fn law_domain(most_raw: u16, scale: Scale) -> Domain {
    let [(_, best_multiplier), ..] = MULTIPLIERS;
    let values = Inputs {
        raw: (0..=most_raw.into()).collect(),
        armour: (0..=u8::MAX).map(|armour| scale.apply(armour) as i32).collect(),
        quality: (0..=WORST_QUALITY.into()).collect(),
        level: Vec::new(),
    };
    let reason = "the result is then multiplied according to the blow's quality, and the game stores damage in 16 bits";
    Domain { values, largest_result: u16::MAX / best_multiplier, reason }
}

fn level_domain() -> Domain {
    let values = Inputs { level: (0..=MONSTER_LEVEL_MASK.into()).collect(), ..Inputs::default() };
    Domain { values, largest_result: u8::MAX.into(), reason: "the game keeps armour in a byte" }
}

fn at_level(formula: &Formula, level: u8) -> u8 {
    formula.result(Inputs { level: level.into(), ..Inputs::default() }) as u8
}

impl InstalledLaw {
    pub fn domain(&self, edition: Edition) -> Domain {
        law_domain(numbers::most_raw_damage(edition), self.scale)
    }

    /// Checks the law's formula on every input that the game can give it.
    pub fn validate(&self, edition: Edition) -> Result<(), Mistake> {
        let of_this_law = |mistake: Mistake| {
            let cause = format!("in the law {}, {}", self.definition.name, mistake.cause);
            Mistake::of(mistake.code, cause, mistake.help)
        };
        self.domain(edition).validate(&self.definition.formula).map_err(of_this_law)
    }

    /// The damage that the law leaves of `raw`. `armour` is the game's own value, before scaling.
    pub fn damage_left(&self, raw: u16, armour: u8, quality: u8) -> u16 {
        let armour = self.scale.apply(armour) as i32;
        self.definition.formula.result(Inputs { raw: raw.into(), armour, quality: quality.into(), level: 0 })
    }
}

impl std::fmt::Display for InstalledLaw {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}", self.definition)?;
        if self.scale != Scale::default() {
            write!(formatter, ", at armour scale {}", self.scale)?;
        }
        Ok(())
    }
}

impl RuleMod {
    pub fn is_stock(&self) -> bool {
        *self == Self::default()
    }

    /// Whether the modified game still follows the law `classic`, which allows for changed armour values but not for an
    /// installed law or a fix.
    pub fn is_classic(&self) -> bool {
        self.law.is_none() && self.fixes == Fixes::default()
    }

    /// Whether the armour of any piece, or of monsters, is not stock.
    pub fn has_armour_values(&self) -> bool {
        !self.pieces.is_empty() || self.monster_armour.is_some()
    }

    /// The armour of one of the [`pieces`].
    pub fn piece(&self, code: u8, edition: Edition) -> u8 {
        self.pieces.get(&code).copied().unwrap_or_else(|| ArmourNumbers::of(edition).piece(code))
    }

    /// The armour of each of the [`pieces`] in turn, unless all are stock.
    fn piece_table(&self, edition: Edition) -> Option<Vec<u8>> {
        (!self.pieces.is_empty()).then(|| pieces().map(|code| self.piece(code, edition)).collect())
    }

    pub fn set_piece(&mut self, code: u8, armour: u8, edition: Edition) {
        if armour == ArmourNumbers::of(edition).piece(code) {
            self.pieces.remove(&code);
        } else {
            self.pieces.insert(code, armour);
        }
    }

    /// The pieces whose armour is not stock: each one's code and armour.
    pub fn changed_pieces(&self) -> impl Iterator<Item = (u8, u8)> {
        self.pieces.iter().map(|(code, armour)| (*code, *armour))
    }

    /// The formula of a monster's armour, if it is not the stock one.
    pub fn monster_formula(&self) -> Option<&Formula> {
        self.monster_armour.as_ref()
    }

    /// The formula of a monster's armour as text, whether stock or not.
    pub fn monster_formula_text(&self) -> String {
        let [factor, divisor] = MONSTER_ARMOUR;
        self.monster_formula().map_or_else(|| format!("{factor} * level / {divisor}"), Formula::to_string)
    }

    /// A monster's armour at `level`, which must have no bits outside [`MONSTER_LEVEL_MASK`].
    pub fn monster_armour(&self, level: u8) -> u8 {
        self.monster_formula().map_or_else(|| numbers::monster_armour(level), |formula| at_level(formula, level))
    }

    /// Parses, checks and sets the monster armour formula, a function of `level`. A formula that gives the stock armour
    /// at every level counts as stock.
    pub fn set_monster_armour(&mut self, text: &str) -> Result<(), Mistake> {
        let formula = Formula::of_level(text)?;
        level_domain().validate(&formula)?;
        let differs = (0..=MONSTER_LEVEL_MASK).any(|level| at_level(&formula, level) != numbers::monster_armour(level));
        self.monster_armour = differs.then_some(formula);
        Ok(())
    }
}
