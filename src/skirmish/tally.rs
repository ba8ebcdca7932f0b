//! Totals over many runs of one fight. All sums are integers, so the order of addition does not matter.

use std::ops::Range;

use serde::Serialize;

use super::{Arena, Ending, Refused};
use crate::seed::wilson_interval;

/// The sums over some runs. These are samples, unlike the figures of [`analysis`](crate::analysis).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// How many fights were played.
    pub runs: u64,
    /// How many the party won.
    pub victories: u64,
    /// How many the party lost.
    pub defeats: u64,
    /// How many the party retreated from.
    pub retreats: u64,
    /// How many reached the round limit.
    pub draws: u64,
    /// The total rounds of all fights.
    pub total_rounds: u64,
    /// The number of members alive at the end, summed over all fights.
    pub total_survivors: u64,
}

/// A run in which a scripted round was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{refused} in run {run}")]
#[non_exhaustive]
pub struct RefusedRun {
    /// The run's number.
    pub run: u64,
    /// The round that was refused.
    pub refused: Refused,
}

impl Tally {
    /// Plays these runs. A script can be valid in some runs and refused in others; the error is the first refused run.
    pub fn of(arena: &Arena<'_>, seed: u64, mut runs: Range<u64>) -> Result<Self, RefusedRun> {
        runs.try_fold(Self::default(), |mut tally, run| {
            let mut fight = arena.fight(seed, run);
            let ending = fight.finish(&mut |_| ()).map_err(|refused| RefusedRun { run, refused })?;
            tally += Self {
                runs: 1,
                victories: (ending == Ending::Victory).into(),
                defeats: (ending == Ending::Defeat).into(),
                retreats: ending.is_retreat().into(),
                draws: (ending == Ending::Draw).into(),
                total_rounds: fight.rounds().into(),
                total_survivors: fight.track().living().count() as u64,
            };
            Ok(tally)
        })
    }

    /// The mean per run of one of the tally's sums.
    pub fn per_run(&self, sum: u64) -> f64 {
        sum as f64 / self.runs.max(1) as f64
    }

    /// Wilson's 95% interval for the win rate, which stays valid at rates near 0 and 1.
    pub fn win_interval(&self) -> [f64; 2] {
        wilson_interval(self.victories, self.runs)
    }
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.runs += other.runs;
        self.victories += other.victories;
        self.defeats += other.defeats;
        self.retreats += other.retreats;
        self.draws += other.draws;
        self.total_rounds += other.total_rounds;
        self.total_survivors += other.total_survivors;
    }
}

#[cfg(test)]
mod tests {
    /// Newcombe's example (Statistics in Medicine 17, 1998): 81 of 263.
    #[test]
    fn the_interval_is_wilsons() {
        let [low, high] = super::Tally { runs: 263, victories: 81, ..Default::default() }.win_interval();
        assert_eq!(format!("{low:.4} {high:.4}"), "0.2553 0.3662");
    }
}
