//! `wiki`: the published description, with its two errors.

use super::{ArmourStep, Bout, Law, Mapping, Mark, Style};
use crate::game::Fighter;

/// The Bloodwych-68k wiki page "Armour Mechanics", which differs from the executable in two places.
pub static WIKI: Law =
    Law::built_in("wiki", Style { colour: [86, 180, 233], mark: Mark::Square }, &AsPublished).for_retail_only();

#[derive(Debug)]
struct AsPublished;

impl ArmourStep for AsPublished {
    fn armour(&self, classic_armour: u8, bout: &Bout<'_>, _: &Mapping) -> u32 {
        let (Fighter::Champion { champion, .. }, None) = (bout.defender, bout.armour) else {
            return classic_armour.into();
        };
        let mut terms = bout.rules.armour().terms(champion);
        // The page's first error: the smaller of the two, where the executable takes the larger.
        terms.stored = terms.spell.map_or(0, |power| power.min(terms.stored));
        terms.spell = None;
        terms.total().into()
    }

    fn is_scaled(&self) -> bool {
        false
    }

    fn damage_left(&self, raw: u16, armour: u32, quality: u8) -> u16 {
        // The page's second error: the executable also rounds up when the low four bits are 0.
        let rounds_up = quality & 15 >= 8;
        raw.saturating_sub((armour as u16 + u16::from(rounds_up)) / 2)
    }

    fn describe(&self, _: &Mapping) -> String {
        "the published description: no stored armour without a spell, and different rounding".to_owned()
    }
}
