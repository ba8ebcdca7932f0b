//! One attacker against each of the sixteen champions.

use super::Comparison;
use crate::game::{Fighter, Game};
use crate::law::{Bout, Law, Mapping};

/// The results of a blow at each champion, under each law.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// Each champion, with the comparison of a blow at it.
    pub rows: Vec<(Fighter, Comparison)>,
}

impl Survey {
    /// Compares `laws` on `bout`, with each champion in turn as the defender.
    pub(crate) fn like(game: &Game, bout: &Bout<'_>, laws: &[Law], mapping: &Mapping) -> Self {
        let compare = |defender| (defender, Comparison::new(laws, &Bout { defender: &defender, ..*bout }, mapping));
        Self { rows: game.fighters().into_iter().map(compare).collect() }
    }

    /// For each law after the first, one sentence on where its mean differs most from the first law's.
    pub fn disagreements(&self, game: &Game) -> Vec<String> {
        let laws = self.rows.first().map_or(0, |(_, comparison)| comparison.findings.len());
        (1..laws).map(|law| self.widest_gap(game, law)).collect()
    }

    fn widest_gap(&self, game: &Game, law: usize) -> String {
        let gap = |row: &Comparison| (row.findings[0].summary.mean - row.findings[law].summary.mean).abs();
        let mut widest = &self.rows[0];
        for row in &self.rows {
            if gap(&row.1) > gap(&widest.1) {
                widest = row;
            }
        }
        let (champion, comparison) = widest;
        let first = &comparison.findings[0];
        let other = &comparison.findings[law];
        if gap(comparison) == 0.0 {
            return format!("{} agrees with {} on every mean.", other.name(), first.name());
        }
        format!(
            "{} disagrees most with {} on {}: a mean of {:.2} versus {:.2}.",
            other.name(),
            first.name(),
            game.fighter_name(champion),
            other.summary.mean,
            first.summary.mean,
        )
    }
}
