//! A scenario under one law, with every possible blow modelled in advance.

use super::setting::Setting;
use super::{Fight, Scenario};
use crate::game::{Game, Unavailable};
use crate::law::{Law, Mapping, Model};

/// The precomputed data that all fights of one scenario and law share.
#[derive(Debug)]
pub struct Arena<'a> {
    pub(super) setting: Setting<'a>,
}

impl<'a> Arena<'a> {
    /// Prepares a scenario that was read for `game`.
    pub fn new(game: &'a Game, scenario: &'a Scenario, law: &'a Law, mapping: &Mapping) -> Result<Self, Unavailable> {
        Ok(Self { setting: Setting::new(game, scenario, law, mapping)? })
    }

    /// Why the copy's own code cannot play every blow of the fight; `None` if it can, or if the law runs no code.
    pub(crate) fn gap(&self) -> Option<String> {
        let mut models =
            self.setting.pairs.iter().flatten().flat_map(|pair| [&pair.melee, &pair.back_stab, &pair.answer]);
        models.find_map(|model| match model {
            Model::Measured(measured) => measured.gap(),
            _ => None,
        })
    }

    /// The start of one run. The same `seed` and `run` always give the same fight.
    pub fn fight(&self, seed: u64, run: u64) -> Fight<'_> {
        Fight::new(&self.setting, seed, run)
    }
}
