//! The exact chance to kill within a number of blows, taking blows as independent.

use num_bigint::BigUint;
use num_traits::Zero;

use super::enumerate::MAX_WORK;
use super::{Distribution, Fraction};
use crate::diagnostic::{Code, Term, message};
use crate::law::{Bout, Law, Mapping};
use crate::text::Mistake;

/// The maximum number of blows for which the chance to kill is computed.
pub const MAX_BLOWS: u16 = 1000;

/// The chance that the bout's defender, starting with `hp`, is dead after 1, 2, … `blows` blows, under the
/// law's own death rule.
pub fn kill_chances(
    law: &Law,
    bout: &Bout<'_>,
    mapping: &Mapping,
    hp: u16,
    blows: u16,
) -> Result<Vec<Fraction>, Mistake> {
    let damage = Distribution::of_losses(law, bout, mapping);
    let lethal = law.lethal_damage(hp) as usize;

    let states = lethal.min(damage.max() as usize * usize::from(blows) + 1);
    let words = u128::from(damage.total().bits().div_ceil(64));
    let steps = u128::from(blows) * states as u128 * damage.weights().len().min(states) as u128;
    let words_per_step = 8 + words * u128::from(damage.total().bits()) * u128::from(blows) / 128;
    // Reducing a fraction for display takes one pass over its words per bit, even when `hp` is small.
    let last_bits = u128::from(damage.total().bits()) * u128::from(blows);
    let reducing = u128::from(blows) * last_bits * last_bits.div_ceil(64) / 3;
    if blows > MAX_BLOWS || reducing.max(steps * words_per_step) > MAX_WORK {
        let cause =
            format!("the exact chance for {blows} blows against {hp} hit points would take too long to compute");
        return Err(Mistake::of(Code::PastLimit, cause, message!["ask for fewer ", Term::Blows]));
    }

    // The weight of being alive with each amount of damage taken so far.
    let mut alive = vec![BigUint::from(1_u8); lethal.min(1)];
    let mut total = BigUint::from(1_u8);
    let mut chances = Vec::new();
    for _ in 0..blows {
        let mut next = vec![BigUint::ZERO; lethal.min(alive.len() + damage.max() as usize)];
        for (so_far, weight) in alive.iter().enumerate().filter(|(_, weight)| !weight.is_zero()) {
            for (more, ways) in damage.weights().iter().take_while(|(more, _)| so_far + (*more as usize) < lethal) {
                next[so_far + *more as usize] += weight * ways;
            }
        }
        alive = next;
        total *= damage.total();
        chances.push(Fraction::new(&total - alive.iter().sum::<BigUint>(), &total));
    }
    Ok(chances)
}
