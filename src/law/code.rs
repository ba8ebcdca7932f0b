//! A copy's code as a rule for blows: known code, and code that has to be run.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::{ArmourStep, Bout, Mapping};
use crate::classic::Rules;

/// The rules of code that is stock or stamped.
#[derive(Debug)]
pub struct KnownCode {
    pub rules: Rules,
    pub step: Box<dyn ArmourStep>,
    pub is_classic: bool,
    pub description: String,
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
