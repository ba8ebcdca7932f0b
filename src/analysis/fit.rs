//! How far a law is from `classic` over some match-ups, and the armour scale at which it comes closest.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Sweep, enumerate};
use crate::classic::{Exchange, Rules, Stance};
use crate::diagnostic::Code;
use crate::law::{Bout, CLASSIC, DiceKind, HYBRID, Law, Mapping, Model, ModelKey, Scale};
use crate::text::Mistake;

/// What a fit makes as small as it can.
pub const MEASURE: &str = "root mean square of the difference in mean damage";
/// Scale 1, in the thousandths that a fit tries. At 1, `hybrid` already stops at least as much damage as `classic`.
const ONE: u16 = 1000;
/// The largest scale that is tried for a formula.
const LARGEST: u16 = 10 * ONE;
/// The maximum number of distinct match-ups in one fit.
const MAX_MATCHUPS: usize = 100_000;
const MAX_POINTS: u64 = 100_000_000;

/// The best scale, and the error that remains.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Fit {
    /// The name of the law that was fitted.
    pub law: String,
    /// The best scale. Ties go to the one with the fewest digits.
    pub scale: Scale,
    /// The least and greatest of the neighbouring scales that do equally well.
    pub equally_good: [Scale; 2],
    /// A description of the error measure that was minimised.
    pub measure: &'static str,
    /// The measure at `scale`, in points of damage.
    pub error: f64,
    /// The measure at scale 1.
    pub error_unscaled: f64,
    /// The number of match-ups in the fit.
    pub matchups: u64,
}

/// Collects the match-ups for a fit.
#[derive(Debug)]
pub struct Fitting {
    mapping: Mapping,
    matchups: FxHashMap<ModelKey, CountedMatchup>,
    /// The match-ups in which no law deals anything, such as a shot without a bow.
    harmless: u64,
}

/// One match-up, and how often it was added.
#[derive(Debug)]
struct CountedMatchup {
    exchange: Exchange,
    armour: u8,
    /// The mean damage under `classic`.
    target: f64,
    count: u64,
}

impl Fitting {
    /// Starts with no match-ups.
    pub fn new(dice: DiceKind) -> Self {
        Self { mapping: Mapping { dice, ..Mapping::default() }, matchups: FxHashMap::default(), harmless: 0 }
    }

    /// Adds a match-up. All count equally.
    pub fn add(&mut self, bout: &Bout<'_>) -> Result<(), Mistake> {
        let Model::Opposed(classic) = CLASSIC.model(bout, &self.mapping) else {
            self.harmless += 1;
            return Ok(());
        };
        let first_time = || CountedMatchup {
            exchange: classic.exchange,
            armour: classic.armour as u8,
            target: enumerate::mean(&classic, self.mapping.dice),
            count: 0,
        };
        self.matchups.entry(classic.key()).or_insert_with(first_time).count += 1;
        if self.matchups.len() > MAX_MATCHUPS {
            return Err(too_many(MAX_MATCHUPS as u64, "different match-ups"));
        }
        Ok(())
    }

    /// Adds every point of a sweep.
    pub fn add_sweep(&mut self, sweep: &Sweep, rules: &Rules, stance: Stance) -> Result<(), Mistake> {
        if sweep.points() > MAX_POINTS {
            return Err(too_many(MAX_POINTS, "points"));
        }
        let mut outcome = Ok(());
        sweep.walk(rules, stance, 0..sweep.points(), |point| {
            if outcome.is_ok() {
                outcome = self.add(&point.bout);
            }
        });
        outcome
    }

    /// The number of match-ups, with repeats.
    pub fn count(&self) -> u64 {
        self.harmless + self.matchups.values().map(|matchup| matchup.count).sum::<u64>()
    }

    /// The [measure](MEASURE) for a law that [can be fitted](Law::can_be_fitted).
    pub fn error(&self, law: &Law, scale: Scale) -> f64 {
        self.root_mean(
            self.matchups.values().map(|matchup| self.square(law, matchup, scale.apply(matchup.armour))).sum(),
        )
    }

    /// Tries the scales in thousandths, for a law that [can be fitted](Law::can_be_fitted).
    pub fn best_scale(&self, law: &Law) -> Fit {
        let last = if *law == HYBRID { ONE } else { LARGEST };
        let mut by_armour = BTreeMap::<u8, Vec<&CountedMatchup>>::new();
        for matchup in self.matchups.values() {
            by_armour.entry(matchup.armour).or_default().push(matchup);
        }
        let mut squares = vec![0.0; usize::from(last) + 1];
        for (armour, matchups) in by_armour {
            // Most steps round to the same armour as the step before.
            let mut latest: Option<(u32, f64)> = None;
            for (step, sum) in (0..).zip(&mut squares) {
                let scaled = Scale::thousandths(step).apply(armour);
                latest = latest.filter(|(armour, _)| *armour == scaled);
                let of_all = || (scaled, matchups.iter().map(|matchup| self.square(law, matchup, scaled)).sum());
                *sum += latest.get_or_insert_with(of_all).1;
            }
        }
        let least = squares.iter().copied().fold(f64::INFINITY, f64::min);
        let is_best = |step: &u16| squares[usize::from(*step)] == least;
        let best: Vec<u16> = (0..=last).skip_while(|step| !is_best(step)).take_while(is_best).collect();
        let scales = || best.iter().map(|step| Scale::thousandths(*step));
        Fit {
            law: law.name.to_string(),
            scale: scales().min_by_key(|scale| scale.to_string().len()).unwrap_or_default(),
            equally_good: [scales().min(), scales().max()].map(Option::unwrap_or_default),
            measure: MEASURE,
            error: self.root_mean(least),
            error_unscaled: self.root_mean(squares[usize::from(ONE)]),
            matchups: self.count(),
        }
    }

    fn square(&self, law: &Law, matchup: &CountedMatchup, armour: u32) -> f64 {
        let blow = law.blow_against(matchup.exchange, armour).expect("the law can be fitted");
        matchup.count as f64 * (enumerate::mean(&blow, self.mapping.dice) - matchup.target).powi(2)
    }

    fn root_mean(&self, squares: f64) -> f64 {
        (squares / self.count().max(1) as f64).sqrt()
    }
}

impl Fit {
    /// Whether the largest scale that was tried is among the best, so that a larger one might do better still.
    pub(crate) fn is_at_the_limit(&self) -> bool {
        self.equally_good[1] == Scale::thousandths(LARGEST)
    }
}

fn too_many(limit: u64, what: &str) -> Mistake {
    Mistake::of(
        Code::PastLimit,
        format!("a fit takes at most {limit} {what}"),
        "fit a smaller sweep, then pass the scale that it finds",
    )
}

impl std::fmt::Display for Fit {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { law, scale, equally_good: [from, to], measure, error, error_unscaled, matchups } = self;
        let ties = if from == to { String::new() } else { format!(" ({from} to {to} do equally well)") };
        write!(
            formatter,
            "{law} comes closest to classic at armour scale {scale}{ties}. \
             Over {}, the {measure} is then {error:.3}; at scale 1 it is {error_unscaled:.3}.",
            crate::text::plural(*matchups as usize, "match-up")
        )
    }
}
