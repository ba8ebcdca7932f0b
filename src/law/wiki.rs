//! `wiki`: the published description, with its two errors.

use super::{Bout, Death, Law, Mapping, Model, Opposed};
use crate::game::Fighter;

/// The Bloodwych-68k wiki page "Armour Mechanics", which differs from the executable in two places.
pub static WIKI: Law = Law {
    name: "wiki",
    retail_only: true,
    takes_dice: true,
    death: Death::BelowZero,
    model,
    describe: |_| "the published description: no stored armour without a spell, and other rounding".to_owned(),
};

fn model(bout: &Bout<'_>, _: &Mapping) -> Model {
    let matchup = bout.matchup();
    let armour = match (bout.defender, bout.armour) {
        (Fighter::Champion { champion, .. }, None) => {
            let mut terms = bout.rules.armour().terms(champion);
            // The page's first error: the smaller of the two, where the executable takes the larger.
            terms.stored = terms.spell.take().map_or(0, |power| power.min(terms.stored));
            terms.total()
        }
        _ => matchup.defender.armour,
    };
    Model::Opposed(Opposed {
        exchange: matchup.exchange(),
        armour: armour.into(),
        // Its second: the executable also rounds up when the low four bits are 0.
        step: |raw, armour, quality| raw.saturating_sub((armour as u16 + u16::from(quality & 15 >= 8)) / 2),
    })
}
