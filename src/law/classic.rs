//! `classic`: the executable.

use super::{Bout, Death, Law, Mapping, Model, Opposed};
use crate::classic::armour_cut;

/// The executable.
pub static CLASSIC: Law = Law {
    name: "classic",
    retail_only: false,
    takes_dice: true,
    death: Death::BelowZero,
    model,
    describe: |_| "the executable: half the armour is subtracted".to_owned(),
};

fn model(bout: &Bout<'_>, _: &Mapping) -> Model {
    let matchup = bout.matchup();
    Model::Opposed(Opposed {
        exchange: matchup.exchange(),
        armour: matchup.defender.armour.into(),
        step: |raw, armour, quality| raw.saturating_sub(armour_cut(armour as u8, quality)),
    })
}
