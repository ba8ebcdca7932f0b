//! The laws that a mapping brings, whoever fights.

use serde::Serialize;

use crate::diagnostic::{Fallible, Warnings};
use crate::law::Style;
use crate::law_choice::{MappingRequest, Wanted, cannot_fit};
use crate::open::GameCopy;

/// One law.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ListedLaw {
    /// The law's name.
    pub name: String,
    /// The law's colour and mark, as in every plot.
    pub style: Style,
    /// Whether the user wrote the law.
    pub is_defined: bool,
    /// Whether the law keeps the game's blow, so that it can be used in a fight.
    pub can_fight: bool,
}

impl GameCopy {
    pub(crate) fn listed_laws(&self, mapping: &MappingRequest, warnings: &mut Warnings) -> Fallible<Vec<ListedLaw>> {
        let chosen = self.choose_laws(&Wanted::new(&[], mapping), warnings, |_| Err(cannot_fit("a list of laws")))?;
        let listed = chosen.laws.iter().map(|law| ListedLaw {
            name: law.name.to_string(),
            style: law.style,
            is_defined: chosen.definitions.get(&law.name).is_some(),
            can_fight: law.uses_classic_rolls(),
        });
        Ok(listed.collect())
    }
}
