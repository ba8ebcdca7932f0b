//! Totals over many runs of one fight. All sums are integers, so the order of addition does not matter.

use std::iter::Sum;
use std::ops::{AddAssign, Range};

use serde::Serialize;

use super::{Ending, FinishedFight, Referee, Start};
use crate::classic::harm::Dice;
use crate::seed::SplitMix;

/// The sums over some runs of one of the game's own fights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// How many fights were played.
    pub runs: u64,
    /// How many the party won.
    pub victories: u64,
    /// How many the party lost.
    pub defeats: u64,
    /// How many were drawn, since neither side could hurt the other.
    pub draws: u64,
    /// How many reached the tick limit.
    pub out_of_time: u64,
    /// The total ticks of all fights.
    pub total_ticks: u64,
    /// The total hit points that the party lost in all fights.
    pub total_wounds: u64,
    /// The total deaths of party members in all fights.
    pub total_deaths: u64,
}

impl Tally {
    /// Plays these runs. Each run's generator states depend only on `seeds` and the run's number, not on the law.
    pub(crate) fn of(
        referee: &mut Referee<'_>,
        start: &Start,
        seeds: [u64; 2],
        runs: Range<u64>,
    ) -> Result<Self, String> {
        let mut tally = Self::default();
        let dice = runs.map(|run| Dice::sampled(&mut SplitMix::derive(&[seeds[0], seeds[1], run])));
        referee.play_many(start, dice, |finished| tally += Self::of_one(start, finished))?;
        Ok(tally)
    }

    fn of_one(start: &Start, finished: &FinishedFight) -> Self {
        let mut tally = Self { runs: 1, total_ticks: finished.ticks.into(), ..Self::default() };
        match finished.ending {
            Ending::Victory => tally.victories = 1,
            Ending::Defeat => tally.defeats = 1,
            Ending::Stalemate => tally.draws = 1,
            Ending::OutOfTime => tally.out_of_time = 1,
        }
        let player = &start.scene().players[0];
        for id in (0..player.roster.len()).filter_map(|slot| player.active(slot)) {
            let hp = finished.member_hp(id);
            tally.total_wounds += u64::from(start.scene().champion(id).hp.saturating_sub(hp.unwrap_or(0)));
            tally.total_deaths += u64::from(hp.is_none());
        }
        tally
    }

    /// The share of the fights that the party won. `None` if there were no fights.
    pub(crate) fn win_rate(&self) -> Option<f64> {
        (self.runs > 0).then(|| self.share_won())
    }

    /// The share of the fights that the party won, or 0 if there were none.
    pub(crate) fn share_won(&self) -> f64 {
        self.per_run(self.victories)
    }

    /// The mean per run of one of the tally's sums.
    pub(crate) fn per_run(&self, sum: u64) -> f64 {
        sum as f64 / self.runs.max(1) as f64
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let mut all = Self::default();
        tallies.for_each(|tally| all += tally);
        all
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.runs += other.runs;
        self.victories += other.victories;
        self.defeats += other.defeats;
        self.draws += other.draws;
        self.out_of_time += other.out_of_time;
        self.total_ticks += other.total_ticks;
        self.total_wounds += other.total_wounds;
        self.total_deaths += other.total_deaths;
    }
}
