//! `own`: whatever a copy's code does. Code that wych knows is modelled natively, and any other code is emulated.

use std::sync::Arc;

use super::classic::HalfArmour;
use super::code::{KnownCode, UnknownCode};
use super::written::FormulaStep;
use super::{ArmourStep, BlowRule, Bout, Law, Mapping, Mark, Scale, Style};
use crate::classic::Rules;
use crate::game::{Game, Unavailable};

pub const OWN: &str = "own";
const STYLE: Style = Style { colour: [204, 121, 167], mark: Mark::Diamond };

impl Law {
    /// `own`, for a copy whose code is stock or stamped.
    pub(crate) fn of_known_code(game: &Game) -> Result<Self, Unavailable> {
        let rules = Rules::of_own_code(game)?;
        let step: Box<dyn ArmourStep> = match rules.law() {
            Some(law) => Box::new(FormulaStep::new(law.definition.formula.clone())),
            None => Box::new(HalfArmour),
        };
        let installed = game.rule_mod();
        let mut changes = Vec::from_iter(installed.law.as_ref().map(|law| format!("the law {law}")));
        changes.extend(installed.fixes.iter().map(|fix| format!("{} fixed", fix.name())));
        let is_classic = installed.is_classic();
        let description = if is_classic {
            "this copy's code, which behaves like classic".to_owned()
        } else {
            format!("this copy's code, with {}", changes.join("; "))
        };
        Ok(Self::own(BlowRule::KnownCode(Arc::new(KnownCode { rules, step, is_classic, description }))))
    }

    /// `own`, for any other copy.
    pub(crate) fn of_unknown_code(code: impl UnknownCode + 'static) -> Self {
        Self::own(BlowRule::UnknownCode(Arc::new(code)))
    }

    fn own(blow: BlowRule) -> Self {
        Self::new(OWN.into(), STYLE, blow)
    }

    /// The law's armour scale under a mapping. `own` uses the scale that is installed in the copy.
    pub(crate) fn armour_scale(&self, mapping: &Mapping) -> Scale {
        match &self.blow {
            BlowRule::KnownCode(code) => code.rules.law().map(|law| law.scale).unwrap_or_default(),
            BlowRule::UnknownCode(_) => Scale::default(),
            BlowRule::Opposed(_) | BlowRule::Door => mapping.armour_scale,
        }
    }

    /// Whether a mapping's armour scale affects this law.
    pub(crate) fn is_scaled(&self) -> bool {
        match &self.blow {
            BlowRule::Opposed(step) => step.is_scaled(),
            BlowRule::Door => true,
            BlowRule::KnownCode(_) | BlowRule::UnknownCode(_) => false,
        }
    }

    /// Whether this law models a law or a fix that is installed in the copy.
    pub(crate) fn is_installed(&self) -> bool {
        matches!(&self.blow, BlowRule::KnownCode(code) if !code.is_classic)
    }

    /// Whether this law runs a copy's code, which is slow and can fail.
    #[inline]
    pub(crate) fn runs_code(&self) -> bool {
        matches!(self.blow, BlowRule::UnknownCode(_))
    }

    /// Why this law has no distribution for a bout; `None` if it has one.
    #[inline]
    pub(crate) fn fault(&self, bout: &Bout<'_>) -> Option<String> {
        self.runs_code().then(|| self.model(bout, &Mapping::default()).fault()).flatten()
    }
}
