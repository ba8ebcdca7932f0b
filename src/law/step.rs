//! The part of the game's blow that a law may replace.

use std::fmt::Debug;
use std::ops::Deref;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::{Bout, Mapping};

/// What armour does to a blow that lands. The rolls before it, and the quality's multiplier after it, are the game's.
///
/// [`Law::with_step`](super::Law::with_step) turns a step into a law.
pub trait ArmourStep: Debug + Send + Sync + RefUnwindSafe {
    /// The damage left of `raw` after armour. The result must depend only on the step's own data and these three
    /// arguments, since blows with equal arguments share cached results.
    fn damage_left(&self, raw: u16, armour: u32, quality: u8) -> u16;

    /// One sentence that states the law under a mapping.
    fn describe(&self, mapping: &Mapping) -> String;

    /// The defender's armour under this law. By default it is the game's own, `classic_armour`, times the scale.
    fn armour(&self, classic_armour: u8, _bout: &Bout<'_>, mapping: &Mapping) -> u32 {
        mapping.armour_scale.apply(classic_armour)
    }

    /// Whether [`armour`](Self::armour) uses the mapping's scale.
    fn is_scaled(&self) -> bool {
        true
    }
}

/// A step that is cheap to clone. A `static` cannot hold an `Arc`, so there are two kinds.
#[derive(Clone, Debug)]
pub(super) enum SharedStep {
    BuiltIn(&'static dyn ArmourStep),
    Made(Arc<dyn ArmourStep>),
}

impl Deref for SharedStep {
    type Target = dyn ArmourStep;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::BuiltIn(step) => *step,
            Self::Made(step) => step.as_ref(),
        }
    }
}
