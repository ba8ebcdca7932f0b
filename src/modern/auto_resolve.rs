//! The estimate used to settle off-screen fights. It ignores crits, worn pieces and armour's flat threshold.

use super::{DamageType, Protection, Strike};

/// Hit points, weighted by health and by the mean of the creature's own three physical columns.
pub fn effective_hp(hp: f64, health_fraction: f64, protection: &Protection) -> f64 {
    let physical = [DamageType::Slash, DamageType::Pierce, DamageType::Blunt];
    let armour = physical.map(|damage_type| u32::from(protection.own().column(damage_type))).iter().sum::<u32>() / 3;
    hp.floor().max(1.0) * health_fraction.clamp(0.0, 1.0) * f64::from(10 + armour) / 10.0
}

/// Estimated damage per second.
pub fn damage_rate(strike: &Strike, cooldown: f64) -> f64 {
    f64::from(strike.mean_x2()) / 2.0 / cooldown.max(0.1)
}

/// A creature's effective hit points times its damage rate. The strike's `percent` is always taken as 100.
pub fn fighter_power(hp: f64, health_fraction: f64, protection: &Protection, strike: &Strike, cooldown: f64) -> f64 {
    effective_hp(hp, health_fraction, protection) * damage_rate(&Strike { percent: 100, ..*strike }, cooldown)
}
