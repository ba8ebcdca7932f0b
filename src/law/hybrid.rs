//! `hybrid`: classic with only the armour step swapped.

use super::{Bout, Death, Law, Mapping, Model, Opposed};
use crate::modern::mitigate;

/// The classic blow, with the modern `mitigate` in place of its subtraction. A miss stays a miss.
pub static HYBRID: Law = Law {
    name: "hybrid",
    retail_only: false,
    takes_dice: true,
    death: Death::BelowZero,
    model,
    describe: |mapping| format!("classic, with mitigate(raw, armour × {}) as its armour step", mapping.armour_scale),
};

fn model(bout: &Bout<'_>, mapping: &Mapping) -> Model {
    let matchup = bout.matchup();
    Model::Opposed(Opposed {
        exchange: matchup.exchange(),
        armour: mapping.armour_scale.apply(matchup.defender.armour),
        step: |raw, armour, _| mitigate(raw.into(), armour as i32) as u16,
    })
}
