//! Laws: each turns two fighters into a model of one blow, which can be enumerated or rolled.
//!
//! Four are built in, and `docs/reference/laws.md` gives their assumptions. A law is a value, so a program can make more:
//!
//! ```
//! use wych::law::{ArmourStep, Law, Mapping, Mark, Style};
//!
//! #[derive(Debug)]
//! struct PercentPerPoint(u32);
//!
//! impl ArmourStep for PercentPerPoint {
//!     fn damage_left(&self, raw: u16, armour: u32, _quality: u8) -> u16 {
//!         (u32::from(raw) * 100 / (100 + self.0 * armour)) as u16
//!     }
//!
//!     fn describe(&self, _: &Mapping) -> String {
//!         format!("each point of armour is worth {}% more hit points", self.0)
//!     }
//! }
//!
//! let style = Style { colour: [0, 158, 115], mark: Mark::Circle };
//! let law = Law::with_step("percent", style, PercentPerPoint(4))?;
//! assert_eq!(law.name, "percent");
//! # Ok::<(), wych::text::Mistake>(())
//! ```

mod blow_table;
mod blows;
mod bout;
mod classic;
mod code;
mod death;
mod door;
mod door_rules;
mod generators;
mod hybrid;
mod mapping;
mod model;
mod own;
mod ranged;
mod ranged_model;
mod step;
mod style;
mod wiki;
mod written;

use std::borrow::Cow;
use std::sync::Arc;

pub(crate) use blow_table::{BlowTables, TableNumber};
pub(crate) use blows::LawBlows;
pub use bout::Bout;
pub use classic::CLASSIC;
use code::KnownCode;
pub(crate) use code::{Measured, MeasuredBlow, OwnBlow, UnknownCode};
pub use door::DOOR;
pub use door_rules::DoorRules;
pub(crate) use door_rules::parse_dice;
pub(crate) use generators::Generators;
pub use hybrid::HYBRID;
pub use mapping::{DiceKind, Mapping};
pub(crate) use model::{DoorModel, Model, ModelKey, Opposed};
pub(crate) use own::OWN;
pub(crate) use ranged::{Projectile, RangedAttack, RangedKind};
pub use step::ArmourStep;
use step::SharedStep;
pub use style::{Mark, Style};
pub use wiki::WIKI;
use written::FormulaStep;

use crate::classic::Exchange;
use crate::diagnostic::Code;
use crate::formula::{Definition, Definitions, Formula, check_name};
pub use crate::formula::{Parameters, Scale};
use crate::release::Edition;
use crate::text::{Mistake, choose};

/// The built-in laws, in the order in which they are shown.
pub static LAWS: &[&Law] = &[&CLASSIC, &WIKI, &HYBRID, &DOOR];

/// A rule for what one blow does. A law is cheap to clone, and laws with the same name are equal.
#[derive(Clone, Debug)]
pub struct Law {
    /// The law's name, as users write it.
    pub name: Cow<'static, str>,
    /// The law's colour and mark in plots.
    pub(crate) style: Style,
    is_retail_only: bool,
    /// The formula of a user-defined law.
    formula: Option<Formula>,
    blow: BlowRule,
}

#[derive(Clone, Debug)]
enum BlowRule {
    /// The game's opposed rolls and death rule, with this armour step.
    Opposed(SharedStep),
    /// The modern damage door, with its own dice and death rule.
    Door,
    /// The game's opposed rolls and death rule, under the rules that are installed in a copy.
    KnownCode(Arc<KnownCode>),
    /// A copy's code, run on the emulated 68000.
    UnknownCode(Arc<dyn UnknownCode>),
}

impl Law {
    /// A law that is the game's blow with another armour step.
    ///
    /// The name must be a short word that no built-in law has.
    pub fn with_step(name: &str, style: Style, step: impl ArmourStep + 'static) -> Result<Self, Mistake> {
        check_name(name)?;
        Ok(Self::new(name.to_owned().into(), style, BlowRule::Opposed(SharedStep::Made(Arc::new(step)))))
    }

    /// A user-defined law. `number` is its index among the user's laws, and selects its plot style.
    pub(crate) fn defined(definition: &Definition, number: usize) -> Self {
        Self::of_formula(definition, Style::of_defined(number))
    }

    /// This law with its formula from `definitions`, such as one with other parameters. Any other law is unchanged.
    pub(crate) fn redefined(&self, definitions: &Definitions) -> Self {
        let other = definitions.get(&self.name).filter(|other| Some(&other.formula) != self.formula.as_ref());
        other.map_or_else(|| self.clone(), |definition| Self::of_formula(definition, self.style))
    }

    fn of_formula(definition: &Definition, style: Style) -> Self {
        let step = FormulaStep::new(definition.formula.clone());
        let law = Self::with_step(&definition.name, style, step).expect("its name was checked");
        Self { formula: Some(definition.formula.clone()), ..law }
    }

    const fn new(name: Cow<'static, str>, style: Style, blow: BlowRule) -> Self {
        Self { name, style, is_retail_only: false, formula: None, blow }
    }

    const fn built_in(name: &'static str, style: Style, step: &'static dyn ArmourStep) -> Self {
        Self::new(Cow::Borrowed(name), style, BlowRule::Opposed(SharedStep::BuiltIn(step)))
    }

    const fn for_retail_only(mut self) -> Self {
        self.is_retail_only = true;
        self
    }

    /// The built-in law with this name, if it is defined for the edition.
    pub fn named(name: &str, edition: Edition) -> Result<&'static Self, Mistake> {
        let law = choose("law", name, LAWS.iter().map(|law| (&law.name, *law)))?;
        if !law.is_for(edition) {
            let cause = format!("the law `{}` describes the retail rules only, not {}", law.name, edition.title());
            return Err(Mistake::of(Code::Conflict, cause, "choose another law"));
        }
        Ok(law)
    }

    /// Every built-in law that is defined for the edition.
    pub fn all(edition: Edition) -> Vec<&'static Self> {
        LAWS.iter().copied().filter(|law| law.is_for(edition)).collect()
    }

    /// One sentence that states the law under a mapping.
    pub fn describe(&self, mapping: &Mapping) -> String {
        match &self.blow {
            BlowRule::Opposed(step) => step.describe(mapping),
            BlowRule::Door => door::describe(mapping),
            BlowRule::KnownCode(code) => code.describe(mapping),
            BlowRule::UnknownCode(_) => "this copy's code, run from each of the generator's states".to_owned(),
        }
    }

    /// The law's name and formula, if it is user-defined.
    pub(crate) fn definition(&self) -> Option<Definition> {
        Some(Definition { name: self.name.to_string(), formula: self.formula.clone()? })
    }

    /// The dice that the law rolls under a mapping.
    pub fn dice(&self, mapping: &Mapping) -> DiceKind {
        match self.blow {
            BlowRule::Opposed(_) | BlowRule::KnownCode(_) => mapping.dice,
            BlowRule::UnknownCode(_) => DiceKind::Lfsr,
            BlowRule::Door => DiceKind::Ideal,
        }
    }

    /// The armour that the law gives the defender against this attacker.
    pub fn armour(&self, bout: &Bout<'_>, mapping: &Mapping) -> u32 {
        self.model(bout, mapping).armour()
    }

    #[inline]
    pub(crate) fn model(&self, bout: &Bout<'_>, mapping: &Mapping) -> Model<'_> {
        if let Some(ranged) = bout.ranged {
            return self.ranged_model(ranged, bout, mapping);
        }
        match &self.blow {
            BlowRule::Opposed(step) => Model::Opposed(Opposed::new(&**step, bout, mapping)),
            BlowRule::Door => Model::Door(door::model(bout, mapping)),
            BlowRule::KnownCode(code) => {
                Model::Opposed(Opposed::new(&**code, &Bout { rules: &code.rules, ..*bout }, mapping))
            }
            BlowRule::UnknownCode(code) => Model::Measured(code.measure(bout)),
        }
    }

    /// Whether the law is the game's blow with an armour step that takes the scale: `hybrid`, or a formula.
    pub(crate) fn can_be_fitted(&self) -> bool {
        matches!(&self.blow, BlowRule::Opposed(step) if step.is_scaled())
    }

    /// The law's blow against armour that is already scaled. `None` unless the law changes only the armour step.
    pub(crate) fn blow_against(&self, exchange: Exchange, armour: u32) -> Option<Opposed<'_>> {
        let BlowRule::Opposed(step) = &self.blow else { return None };
        Some(Opposed { exchange, armour, step: &**step })
    }

    pub(crate) fn is_for(&self, edition: Edition) -> bool {
        !self.is_retail_only || edition == Edition::Retail
    }
}

impl AsRef<Self> for Law {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl PartialEq for Law {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Law {}
