//! `hybrid`: classic with only the armour step swapped.

use super::{ArmourStep, Law, Mapping, Mark, Style};
use crate::modern::mitigate;

/// The classic blow, with the modern `mitigate` in place of its subtraction. A miss stays a miss.
pub static HYBRID: Law = Law::built_in("hybrid", Style { colour: [213, 94, 0], mark: Mark::Triangle }, &Mitigation);

#[derive(Debug)]
struct Mitigation;

impl ArmourStep for Mitigation {
    fn damage_left(&self, raw: u16, armour: u32, _quality: u8) -> u16 {
        mitigate(raw.into(), armour as i32) as u16
    }

    fn describe(&self, mapping: &Mapping) -> String {
        format!("classic, but with the modern armour formula, mitigate(raw, armour × {})", mapping.armour_scale)
    }
}
