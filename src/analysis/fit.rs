//! The armour scale at which `hybrid` comes closest to `classic`.

use rustc_hash::FxHashMap;

use super::{Sweep, enumerate};
use crate::classic::{Rules, Stance};
use crate::diagnostic::Code;
use crate::law::{Bout, CLASSIC, DiceKind, HYBRID, Mapping, Model, ModelKey, Scale};
use crate::text::Mistake;

/// The number of steps from scale 0 to scale 1. No larger scale is tried, since at 1 `hybrid` already stops at least
/// as much damage as `classic`.
const STEPS: u16 = 1000;
/// The maximum number of distinct match-ups in one fit.
const MAX_MATCHUPS: usize = 100_000;
const MAX_POINTS: u64 = 100_000_000;

/// The best scale, and the error that remains.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Fit {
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
    matchups: FxHashMap<Option<ModelKey>, CountedMatchup>,
}

/// One match-up, and how often it was added.
#[derive(Debug)]
struct CountedMatchup {
    classic: Model<'static>,
    /// The `hybrid` model at scale 1.
    hybrid: Model<'static>,
    count: u64,
}

impl Fitting {
    /// Starts with no match-ups.
    pub fn new(dice: DiceKind) -> Self {
        Self { mapping: Mapping { dice, ..Mapping::default() }, matchups: FxHashMap::default() }
    }

    /// Adds a match-up. All count equally.
    pub fn add(&mut self, bout: &Bout<'_>) -> Result<(), Mistake> {
        let classic = CLASSIC.model(bout, &self.mapping);
        let key = classic.key();
        let first_time = || CountedMatchup { classic, hybrid: HYBRID.model(bout, &self.mapping), count: 0 };
        self.matchups.entry(key).or_insert_with(first_time).count += 1;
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

    /// Tries every scale from 0 to 1 in thousandths.
    pub fn finish(&self) -> Fit {
        let mean = |model: &Model<'_>| enumerate::distribution(model, self.mapping.dice).mean().to_f64();
        let mut squares = [0.0; STEPS as usize + 1];
        for CountedMatchup { classic, hybrid, count } in self.matchups.values() {
            let Model::Opposed(mut scaled) = *hybrid else { continue };
            let target = mean(classic);
            let mut square = None;
            for (step, sum) in (0..).zip(&mut squares) {
                let armour = Scale::thousandths(step).apply(classic.armour() as u8);
                // Most steps round to the same armour as the step before, so reuse that step's squared error.
                if armour != scaled.armour {
                    square = None;
                }
                scaled.armour = armour;
                *sum += *square.get_or_insert_with(|| *count as f64 * (mean(&Model::Opposed(scaled)) - target).powi(2));
            }
        }
        let least = squares.iter().copied().fold(f64::INFINITY, f64::min);
        let is_best = |step: &u16| squares[usize::from(*step)] == least;
        let best: Vec<u16> = (0..=STEPS).skip_while(|step| !is_best(step)).take_while(is_best).collect();
        let scales = || best.iter().map(|step| Scale::thousandths(*step));
        let matchups: u64 = self.matchups.values().map(|matchup| matchup.count).sum();
        let root_mean = |sum: f64| (sum / matchups.max(1) as f64).sqrt();
        Fit {
            scale: scales().min_by_key(|scale| scale.to_string().len()).unwrap_or_default(),
            equally_good: [scales().min(), scales().max()].map(Option::unwrap_or_default),
            measure: "root mean square of the difference in mean damage",
            error: root_mean(least),
            error_unscaled: root_mean(squares[usize::from(STEPS)]),
            matchups,
        }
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
        let Self { scale, equally_good: [from, to], measure, error, error_unscaled, matchups } = self;
        write!(
            formatter,
            "hybrid comes closest to classic at armour scale {scale} ({from} to {to} do equally well). \
             Over {}, the {measure} is then {error:.3}; at scale 1 it is {error_unscaled:.3}.",
            crate::text::plural(*matchups as usize, "match-up")
        )
    }
}
