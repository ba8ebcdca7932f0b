//! `classic`: the law of the game's own executable.

use super::{ArmourStep, Bout, Law, Mapping, Mark, Style};
use crate::classic::armour_cut;

/// The law of the game's own executable.
pub static CLASSIC: Law = Law::built_in("classic", Style { colour: [0, 114, 178], mark: Mark::Circle }, &HalfArmour);

#[derive(Debug)]
pub struct HalfArmour;

impl ArmourStep for HalfArmour {
    fn damage_left(&self, raw: u16, armour: u32, quality: u8) -> u16 {
        raw.saturating_sub(armour_cut(armour as u8, quality))
    }

    fn describe(&self, _: &Mapping) -> String {
        "the executable: half the armour is subtracted".to_owned()
    }

    fn armour(&self, classic_armour: u8, _: &Bout<'_>, _: &Mapping) -> u32 {
        classic_armour.into()
    }

    fn is_scaled(&self) -> bool {
        false
    }
}
