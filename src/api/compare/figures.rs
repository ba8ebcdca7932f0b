//! The result types of a comparison of laws.

use indexmap::IndexMap;
use serde::Serialize;

use crate::analysis::{AutoResolve, Comparison, Finding, Fraction, QUANTILES};
use crate::api::{MappingUsed, Weight};
use crate::classic::Stance;
use crate::law::Mapping;

/// The laws side by side.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// The copy's SHA-256.
    pub sha256: String,
    /// For a save, the SHA-256 of its game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_sha256: Option<String>,
    /// The attacker, as a fighter string for use in a request.
    pub attacker: String,
    /// The backstab, guard and double-damage flags.
    pub stance: Stance,
    /// `shot`, or the spell's name, if a ranged attack replaces the melee blow.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thrown: Option<&'static str>,
    /// The mapping that the laws were given.
    pub mapping: MappingUsed,
    /// Who was struck, and with what result.
    #[serde(flatten)]
    pub compared: Compared,
}

/// The results for one defender, or for every champion.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Compared {
    /// One defender.
    Pair(Pair),
    /// Each champion.
    Survey(Survey),
}

/// The laws compared for one defender.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Pair {
    /// The defender, as a fighter string for use in a request.
    pub defender: String,
    /// The defender's hit points, if kill chances are given.
    pub defender_hp: Option<u16>,
    /// Each law's figures, keyed by law name.
    pub laws: IndexMap<String, LawFigures>,
    /// The distance between each pair of laws.
    pub distances: Vec<Distance>,
}

/// The laws compared with each champion as the defender.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Survey {
    /// The figures for all sixteen champions.
    pub champions: Vec<ChampionFigures>,
    /// For each law after the first, a sentence on where it differs most from the first.
    pub disagreements: Vec<String>,
}

/// The laws compared for one champion of a survey.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ChampionFigures {
    /// The champion's index, from 0 to 15.
    pub index: usize,
    /// The champion's name.
    pub name: String,
    /// Each law's figures, keyed by law name.
    pub laws: IndexMap<String, LawFigures>,
}

/// One blow's damage under one law.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LawFigures {
    /// The sum of the weights.
    pub total: Weight,
    /// Each damage and its weight, in ascending order.
    pub weights: Vec<(u32, Weight)>,
    /// The mean damage.
    pub mean: f64,
    /// `mean` as an exact fraction.
    pub exact_mean: Fraction,
    /// The standard deviation.
    pub sd: f64,
    /// The chance of no damage.
    pub no_damage: f64,
    /// The minimum damage.
    pub min: u32,
    /// The maximum damage.
    pub max: u32,
    /// Percentiles, keyed `p5` to `p95`: the least damage that this share of blows does not exceed.
    pub quantiles: IndexMap<String, u32>,
    /// The armour that the law gives the defender.
    pub armour: u32,
    /// One sentence that states the law.
    pub description: String,
    /// The modern game's auto-resolve estimate, for a law that goes through the damage door.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub auto_resolve: Option<AutoResolve>,
    /// The chance to kill within 1, 2, … blows.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub kill_within: Option<Vec<Chance>>,
    /// Mean damage against classic armour 0, 1, …, if requested. `None` for a law that runs the copy's code.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub by_armour: Option<Vec<Mean>>,
}

/// An exact mean.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Mean {
    /// The mean as a float.
    pub mean: f64,
    /// The mean as an exact fraction.
    pub exact: Fraction,
}

impl From<Fraction> for Mean {
    fn from(exact: Fraction) -> Self {
        Self { mean: exact.to_f64(), exact }
    }
}

/// An exact probability.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Chance {
    /// The numerator.
    pub weight: Weight,
    /// The denominator.
    pub total: Weight,
    /// The probability as a float, which is 0 or 1 only if the exact fraction is.
    pub chance: f64,
}

/// The largest difference between the probabilities that two laws give to any one event.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Distance {
    /// The two laws' names.
    pub laws: [String; 2],
    /// The total variation distance.
    pub distance: f64,
    /// `distance` as an exact fraction.
    pub exact: Fraction,
}

pub fn by_law(comparison: &Comparison, mapping: &Mapping) -> IndexMap<String, LawFigures> {
    comparison.findings.iter().map(|finding| (finding.name().to_owned(), LawFigures::new(finding, mapping))).collect()
}

impl LawFigures {
    fn new(finding: &Finding, mapping: &Mapping) -> Self {
        let Finding { law, armour, distribution, summary, auto_resolve } = finding;
        Self {
            total: distribution.total().into(),
            weights: distribution.weights().iter().map(|(damage, weight)| (*damage, weight.into())).collect(),
            mean: summary.mean,
            exact_mean: summary.exact_mean.clone(),
            sd: summary.sd,
            no_damage: summary.no_damage,
            min: summary.min,
            max: summary.max,
            quantiles: QUANTILES.map(|share| (format!("p{share}"), distribution.quantile(share))).into(),
            armour: *armour,
            description: law.describe(mapping),
            auto_resolve: auto_resolve.clone(),
            kill_within: None,
            by_armour: None,
        }
    }
}

impl From<&Fraction> for Chance {
    fn from(fraction: &Fraction) -> Self {
        Self { weight: fraction.numerator().into(), total: fraction.denominator().into(), chance: fraction.to_f64() }
    }
}
