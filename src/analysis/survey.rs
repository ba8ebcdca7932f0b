//! One attacker against each of the sixteen champions.

use super::Comparison;
use crate::classic::{Rules, Stance};
use crate::game::{Fighter, Game};
use crate::law::{Bout, Law, Mapping};

/// What each law makes of a blow at each champion.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// Each champion, with the comparison of a blow at it.
    pub rows: Vec<(Fighter, Comparison)>,
}

impl Survey {
    /// Compares `laws` on every champion of `game`.
    pub fn new(
        game: &Game,
        rules: &Rules,
        attacker: &Fighter,
        stance: Stance,
        laws: &[&'static Law],
        mapping: &Mapping,
    ) -> Self {
        let compare =
            |defender| (defender, Comparison::new(laws, &Bout::new(rules, attacker, &defender, stance), mapping));
        Self { rows: game.fighters().into_iter().map(compare).collect() }
    }

    /// For each law after the first, one sentence on where its mean lies furthest from the first law's.
    pub fn disagreements(&self, game: &Game) -> Vec<String> {
        let laws = self.rows.first().map_or(0, |(_, comparison)| comparison.findings.len());
        let sentence = |law: usize| {
            let pairs = self.rows.iter().map(|(fighter, row)| (fighter, &row.findings[0], &row.findings[law]));
            let gaps = pairs.map(|pair| ((pair.1.summary.mean - pair.2.summary.mean).abs(), pair));
            let (gap, (fighter, first, other)) =
                gaps.reduce(|widest, next| if next.0 > widest.0 { next } else { widest })?;
            let [name, first_name] = [other.law.name, first.law.name];
            Some(if gap == 0.0 {
                format!("{name} agrees with {first_name} on every mean.")
            } else {
                let (champion, [ours, theirs]) = (game.fighter_name(fighter), [other.summary.mean, first.summary.mean]);
                format!(
                    "{name} disagrees most with {first_name} on {champion}: a mean of {ours:.2} against {theirs:.2}."
                )
            })
        };
        (1..laws).filter_map(sentence).collect()
    }
}
