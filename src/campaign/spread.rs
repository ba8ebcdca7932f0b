//! How much a win rate depends on the party.

use serde::Serialize;

/// With fewer parties than this, no difference is said to hold across them.
const FEWEST_PARTIES: usize = 10;
/// Nor is one with fewer runs than this, since all the parties share the luck of those few states of the dice.
pub const FEWEST_RUNS: u64 = 10;

/// A figure's range over the parties. Nine parties in ten lie from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Spread {
    /// The 5th percentile.
    pub low: f64,
    /// The 50th percentile.
    pub median: f64,
    /// The 95th percentile.
    pub high: f64,
}

/// The win rates of several parties in one copy under one law, by party and then by tower number.
#[derive(Clone, Debug, Default)]
pub struct PartyRates(pub Vec<Vec<Option<f64>>>);

impl Spread {
    /// The percentiles are interpolated linearly between the sorted values. `None` if there are no values.
    pub(super) fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let mut values = Vec::from_iter(values);
        values.sort_by(f64::total_cmp);
        let last = values.len().checked_sub(1)?;
        let [low, median, high] = [0.05, 0.5, 0.95].map(|share| {
            let place = share * last as f64;
            let (below, above) = (values[place.floor() as usize], values[place.ceil() as usize]);
            below + (above - below) * place.fract()
        });
        Some(Self { low, median, high })
    }
}

impl PartyRates {
    fn in_tower(&self, tower: usize) -> impl Iterator<Item = Option<f64>> {
        self.0.iter().map(move |towers| towers[tower])
    }

    /// Whether there are enough parties to say that a difference holds across them.
    pub fn are_enough(&self) -> bool {
        self.0.len() >= FEWEST_PARTIES
    }

    /// `None` for a tower without fights.
    pub fn mean(&self, tower: usize) -> Option<f64> {
        Some(self.in_tower(tower).sum::<Option<f64>>()? / self.0.len() as f64)
    }

    pub fn spread(&self, tower: usize) -> Option<Spread> {
        Spread::of(self.in_tower(tower).flatten())
    }

    /// The spread of each party's win rate here less the same party's win rate in `other`.
    pub fn difference(&self, other: &Self, tower: usize) -> Option<Spread> {
        Spread::of(self.in_tower(tower).zip(other.in_tower(tower)).filter_map(|(own, other)| Some(own? - other?)))
    }
}
