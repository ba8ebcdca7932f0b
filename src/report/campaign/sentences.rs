//! A campaign's findings and assumptions, as sentences.

use super::{Results, span};
use crate::analysis::percent;
use crate::campaign::{DIVERGENCE_THRESHOLD, Outcome, Played, Visit};
use crate::fight::{DEFAULT_TICKS, QUICK_START};
use crate::law::{CLASSIC, Law};
use crate::release::TowerName;
use crate::report::fight::{CASTERS, STANDING_STILL};
use crate::text::{list_with, plural};

/// Undecided fights are reported only if they are at least this share of a tower's fights.
const NOTABLE: f64 = 0.01;

/// Two win rates in one tower.
struct Gap {
    tower: &'static TowerName,
    rates: [f64; 2],
}

impl Gap {
    fn width(&self) -> f64 {
        (self.rates[0] - self.rates[1]).abs()
    }

    fn in_words(&self) -> String {
        let [first, second] = self.rates.map(percent);
        format!("{}, where the party's win rate is {first} versus {second}", self.tower)
    }
}

/// Pairs two sides' win rates in each tower. Each side is a copy's campaign and the index of a law.
fn gaps([(first, first_law), (second, second_law)]: [(&Played<'_>, usize); 2]) -> Vec<Gap> {
    let gap = |tower| {
        let rate = |played: &Played<'_>, law: usize| played.in_tower(tower)?.1[law].win_rate();
        Some(Gap { tower, rates: [rate(first, first_law)?, rate(second, second_law)?] })
    };
    first.visits.iter().filter_map(|visit| gap(visit.name)).collect()
}

/// A sentence on where `subject` first diverges from `other`, and where the gap is widest.
fn parting(subject: &str, other: &str, gaps: &[Gap]) -> Option<String> {
    let widest = gaps.iter().rev().max_by(|first, second| first.width().total_cmp(&second.width()))?;
    Some(match gaps.iter().find(|gap| gap.width() >= DIVERGENCE_THRESHOLD) {
        None if widest.width() == 0.0 => format!("{subject} wins as often as {other} in every tower."),
        None => format!("{subject} stays close to {other}; the gap is widest in {}.", widest.in_words()),
        Some(first) if first.tower == widest.tower => {
            format!("{subject} first differs from {other} in {}.", first.in_words())
        }
        Some(first) => {
            format!(
                "{subject} first differs from {other} in {}, and differs most in {}.",
                first.in_words(),
                widest.in_words()
            )
        }
    })
}

impl Results<'_> {
    /// Where each law diverges from `classic`, where the two copies diverge, and which monsters cannot be hurt.
    pub fn findings(&self) -> Vec<String> {
        let own = &self.played[0];
        let baseline = self.laws.iter().position(|law| *law == CLASSIC).unwrap_or(0);
        let mut findings = Vec::new();
        for played in &self.played {
            for (number, law) in self.laws.iter().enumerate().filter(|(number, _)| *number != baseline) {
                let subject = format!("{}{}", law.name, self.in_copy(played));
                findings.extend(parting(
                    &subject,
                    &self.laws[baseline].name,
                    &gaps([(played, number), (played, baseline)]),
                ));
            }
        }
        if let Some(other) = self.played.get(1) {
            for (number, law) in self.laws.iter().enumerate() {
                let subject = format!("Under {}, {}", law.name, own.name);
                findings.extend(parting(&subject, other.name, &gaps([(own, number), (other, number)])));
            }
        }
        let immune: Vec<String> = self.played.iter().flat_map(|played| self.immune(played)).collect();
        if immune.is_empty() {
            findings.push("Under each law, the party can hurt every monster.".to_owned());
        }
        findings.extend(immune);
        findings.extend(self.played.iter().flat_map(|played| self.undecided(played)));
        findings
    }

    /// The words ` in NAME` when two copies are compared; otherwise empty.
    fn in_copy(&self, played: &Played<'_>) -> String {
        if self.played.len() > 1 { format!(" in {}", played.name) } else { String::new() }
    }

    /// Sentences on the fights that nobody won. The table shows only wins, and the other fights are not all losses.
    fn undecided(&self, played: &Played<'_>) -> Vec<String> {
        self.by_law(played, "some fights end with no winner", |visit, outcome| {
            let rate = outcome.undecided_rate().filter(|rate| *rate >= NOTABLE)?;
            Some(format!("{} in {}", percent(rate), visit.name))
        })
    }

    fn immune(&self, played: &Played<'_>) -> Vec<String> {
        self.by_law(played, "no blow or arrow can hurt these monsters", |visit, outcome| {
            let count = outcome.immune_slots(visit).len();
            let levels = span(outcome.damage.immune_levels.iter().copied());
            (count > 0).then(|| format!("{count} of {} in {} (level {levels})", visit.monsters().count(), visit.name))
        })
    }

    /// For each law, a sentence that lists what `find` says of the towers, if it says anything.
    fn by_law(
        &self,
        played: &Played<'_>,
        what: &str,
        find: impl Fn(&Visit, &Outcome) -> Option<String>,
    ) -> Vec<String> {
        let whose = self.in_copy(played);
        let sentence = |(number, law): (usize, &Law)| {
            let visits = played.visits.iter().zip(&played.outcomes);
            let towers = Vec::from_iter(visits.filter_map(|(visit, outcomes)| find(visit, &outcomes[number])));
            (!towers.is_empty()).then(|| format!("Under {}{whose}, {what}: {}.", law.name, list_with("and", &towers)))
        };
        self.laws.iter().enumerate().filter_map(sentence).collect()
    }

    pub fn assumptions(&self) -> Vec<String> {
        let is_save = self.played[0].game.is_save();
        let party = match (self.has_named_party, is_save) {
            (true, false) => "The party is the one you named; its first two stand in front.".to_owned(),
            (true, true) => "The party is the one you named. If it is the save's own party in the same order, it keeps the save's formation; otherwise the first two stand in front.".to_owned(),
            (false, true) => {
                "The party is the save's own, in its saved formation, but without its worn spells.".to_owned()
            }
            (false, false) => {
                let numbers = list_with("and", &QUICK_START.map(|id| id.to_string()));
                format!("The party is the game's quick start, champions {numbers}, and its first two stand in front.")
            }
        };
        let start =
            if is_save { "from the save's current tower, with the monsters that are left" } else { "from the first" };
        let levels = if self.has_set_levels {
            "The party's levels are as given."
        } else {
            "The party's levels come from killing every monster in the earlier towers, weakest first, with the damage shared equally."
        };
        vec![
            party,
            format!("The party visits the towers in order, {start}. Traders and type 4 traps are left out."),
            format!("{levels} Stats rise by the game's average gain per level, and only between towers."),
            "The party wears the best legal equipment from its starting gear and the earlier towers' items and guaranteed drops, \
             each piece on one member. The front members choose first, judging by the classic law. The rear members shoot, if a bow has been found. \
             Whether a piece can be reached by then is not checked."
                .to_owned(),
            format!(
                "Each monster or team is fought {}, from seed {}. The party attacks, starts rested and with all its arrows, \
                 and casts nothing. A fight that reaches {DEFAULT_TICKS} ticks counts as not won.",
                plural(self.runs as usize, "time"),
                self.seed
            ),
            format!("{STANDING_STILL} {CASTERS}"),
        ]
    }
}
