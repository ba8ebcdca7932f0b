//! The exact distribution of one blow's damage, and its statistics.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::Zero;

use super::Fraction;
use crate::law::{Bout, Law, Mapping};

/// Each possible damage, with its integer weight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    /// Ascending, never empty, and with no zero weight.
    weights: Vec<(u32, BigUint)>,
    total: BigUint,
}

/// The summary statistics of a distribution, as tables show them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The mean, exactly.
    pub exact_mean: Fraction,
    /// The mean.
    pub mean: f64,
    /// The standard deviation.
    pub sd: f64,
    /// The chance of no damage.
    pub no_damage: f64,
    /// The minimum damage.
    pub min: u32,
    /// The median.
    pub median: u32,
    /// The maximum damage.
    pub max: u32,
}

impl Distribution {
    /// The hit points that the defender loses to one blow. A retail champion loses only the low byte of the damage.
    pub(crate) fn of_losses(law: &Law, bout: &Bout<'_>, mapping: &Mapping) -> Self {
        let edition = bout.rules.armour().edition();
        let damages = Self::of(law, bout, mapping).weights.into_iter();
        Self::from_unordered(damages.map(|(damage, weight)| (law.taken(damage, bout.defender, edition), weight)))
    }

    /// The chance that the bout's defender loses less than the damage, because the game keeps only its low byte.
    pub(crate) fn chance_to_wrap(&self, law: &Law, bout: &Bout<'_>) -> Fraction {
        let edition = bout.rules.armour().edition();
        let wrapping = self.weights.iter().filter(|(damage, _)| law.taken(*damage, bout.defender, edition) != *damage);
        Fraction::new(wrapping.map(|(_, weight)| weight).sum(), &self.total)
    }

    pub(super) fn from_ascending(weights: impl Iterator<Item = (u32, BigUint)>) -> Self {
        let weights: Vec<_> = weights.filter(|(_, weight)| !weight.is_zero()).collect();
        Self { total: weights.iter().map(|(_, weight)| weight).sum(), weights }
    }

    pub(super) fn from_unordered(weights: impl Iterator<Item = (u32, BigUint)>) -> Self {
        let mut merged = BTreeMap::<u32, BigUint>::new();
        for (damage, weight) in weights {
            *merged.entry(damage).or_default() += weight;
        }
        Self::from_ascending(merged.into_iter())
    }

    /// Each damage and its weight, in ascending order.
    pub fn weights(&self) -> &[(u32, BigUint)] {
        &self.weights
    }

    /// The sum of the weights.
    pub fn total(&self) -> &BigUint {
        &self.total
    }

    /// The chance of exactly this damage.
    pub fn chance(&self, damage: u32) -> Fraction {
        let found = self.weights.binary_search_by_key(&damage, |(damage, _)| *damage);
        Fraction::new(found.map_or(BigUint::ZERO, |index| self.weights[index].1.clone()), &self.total)
    }

    /// The mean damage.
    pub fn mean(&self) -> Fraction {
        Fraction::new(self.moment(1), &self.total)
    }

    /// The variance of the damage.
    pub fn variance(&self) -> Fraction {
        Fraction::new(self.moment(2) * &self.total - self.moment(1).pow(2), &self.total.pow(2))
    }

    /// The smallest damage `d` such that at least `percent`% of blows deal `d` or less.
    pub fn quantile(&self, percent: u8) -> u32 {
        let wanted = (&self.total * percent + 99_u8) / 100_u8;
        let mut so_far = BigUint::ZERO;
        let reaches = |(_, weight): &&(u32, BigUint)| {
            so_far += weight;
            so_far >= wanted
        };
        self.weights.iter().find(reaches).map_or(self.max(), |(damage, _)| *damage)
    }

    /// The maximum damage.
    pub fn max(&self) -> u32 {
        self.weights[self.weights.len() - 1].0
    }

    /// The total variation distance: the largest difference between the two distributions' chances of any event.
    pub fn distance(&self, other: &Self) -> Fraction {
        let excess = self.weights.iter().map(|(damage, weight)| {
            let ours = weight * &other.total;
            let theirs = other.chance(*damage).numerator() * &self.total;
            if ours > theirs { ours - theirs } else { BigUint::ZERO }
        });
        Fraction::new(excess.sum(), &(&self.total * &other.total))
    }

    /// The summary statistics that tables show.
    pub fn summary(&self) -> Summary {
        let exact_mean = self.mean();
        Summary {
            mean: exact_mean.to_f64(),
            exact_mean,
            sd: self.variance().to_f64().sqrt(),
            no_damage: self.chance(0).to_f64(),
            min: self.weights[0].0,
            median: self.quantile(50),
            max: self.max(),
        }
    }

    fn moment(&self, power: u32) -> BigUint {
        self.weights.iter().map(|(damage, weight)| weight * u64::from(*damage).pow(power)).sum()
    }
}
