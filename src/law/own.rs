//! `own`: whatever a copy's code does. Code that wych knows is modelled natively, and any other code is emulated.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::classic::HalfArmour;
use super::written::FormulaStep;
use super::{ArmourStep, BlowRule, Bout, Law, Mapping, Mark, Scale, Style};
use crate::classic::Rules;
use crate::game::{Game, Unavailable};

pub const OWN: &str = "own";
const STYLE: Style = Style { colour: [204, 121, 167], mark: Mark::Diamond };

/// The rules of code that is stock or stamped.
#[derive(Debug)]
pub struct KnownCode {
    pub rules: Rules,
    step: Box<dyn ArmourStep>,
    is_classic: bool,
    description: String,
}

/// Code whose behaviour can only be found by running it.
pub trait UnknownCode: Debug + Send + Sync + RefUnwindSafe {
    fn measure(&self, bout: &Bout<'_>) -> Arc<Measured>;

    /// A blow runner with its own emulated machine, for consecutive blows.
    fn striker(&self) -> OwnBlow;
}

/// Runs one blow from a state of the generator. An error describes how the code failed to return.
pub type OwnBlow = Box<dyn FnMut(&Bout<'_>, u8) -> Result<MeasuredBlow, String>>;

/// The results of running a copy's code on one match-up.
#[derive(Clone, Debug, Default)]
pub struct Measured {
    pub armour: u8,
    /// The blows, indexed by the generator's starting state; `None` where the code gave no result.
    pub blows: Vec<Option<MeasuredBlow>>,
    /// Why the code gave no result for a state that the game can reach. Later states are not tried.
    pub fault: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MeasuredBlow {
    /// `None` for a miss.
    pub damage: Option<u16>,
    pub state_after: u8,
}

impl Law {
    /// `own`, for a copy whose code is stock or stamped.
    pub(crate) fn of_known_code(game: &Game) -> Result<Self, Unavailable> {
        let rules = Rules::own(game)?;
        let step: Box<dyn ArmourStep> = match rules.law() {
            Some(law) => Box::new(FormulaStep::new(law.definition.formula.clone())),
            None => Box::new(HalfArmour),
        };
        let installed = game.rule_mod();
        let mut changes = Vec::from_iter(installed.law.as_ref().map(|law| format!("the law {law}")));
        changes.extend(installed.fixes.iter().map(|fix| format!("{} fixed", fix.name())));
        let is_classic = installed.is_classic();
        let description = if is_classic {
            "this copy's code, which does as classic does".to_owned()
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
        Self { name: OWN, style: STYLE, is_retail_only: false, formula: None, blow }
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

impl ArmourStep for KnownCode {
    fn damage_left(&self, raw: u16, armour: u32, quality: u8) -> u16 {
        self.step.damage_left(raw, armour, quality)
    }

    fn describe(&self, _: &Mapping) -> String {
        self.description.clone()
    }

    /// The scale is the one that is installed, and not the mapping's.
    fn armour(&self, classic_armour: u8, _: &Bout<'_>, _: &Mapping) -> u32 {
        self.rules.law().map_or(classic_armour.into(), |law| law.scale.apply(classic_armour))
    }
}

impl Measured {
    pub fn blow(&self, state: u8) -> Option<MeasuredBlow> {
        self.blows.get(usize::from(state)).copied().flatten()
    }

    /// Why consecutive blows cannot be rolled; `None` if they can. Changed code may leave the generator in any state,
    /// so every state needs a result.
    pub fn gap(&self) -> Option<String> {
        let without_result = (0..=u8::MAX).find(|state| self.blow(*state).is_none())?;
        Some(self.fault.clone().unwrap_or_else(|| format!("the code faults with the generator at {without_result}")))
    }
}
