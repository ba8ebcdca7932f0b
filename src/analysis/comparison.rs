//! One bout under several laws.

use super::{Distribution, Summary, enumerate};
use crate::law::{Bout, DoorModel, Law, Mapping, Model};
use crate::modern::{DamageType, damage_rate, effective_hp};

/// The results of one bout under several laws.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// One finding per law, in the order requested.
    pub findings: Vec<Finding>,
}

/// The result of a bout under one law.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The law.
    pub law: Law,
    /// The defender's armour under this law.
    pub armour: u32,
    /// One blow's damage.
    pub distribution: Distribution,
    /// The distribution's summary statistics.
    pub summary: Summary,
    /// The modern auto-resolve's estimate, for a law that uses the damage door.
    pub auto_resolve: Option<AutoResolve>,
}

/// The auto-resolve's estimate of one blow.
///
/// The estimate ignores the threshold, so it is too high against heavy armour. It also ignores crits, which makes it
/// too low.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct AutoResolve {
    /// The strike, as `1d8+5 at 100%, luck 0`.
    pub strike: String,
    /// The strike's damage type.
    pub damage_type: DamageType,
    /// The estimated damage per blow, in hit points.
    pub credited: f64,
    /// The door's exact mean damage with no crits, which separates the two biases.
    pub mean_without_crits: f64,
}

/// The quantiles that a comparison shows, in percent.
pub(crate) const QUANTILES: [u8; 5] = [5, 25, 50, 75, 95];

impl Comparison {
    /// Compares `laws` on one bout.
    pub fn new<L: AsRef<Law>>(laws: &[L], bout: &Bout<'_>, mapping: &Mapping) -> Self {
        let finding = |law: &L| {
            let law: &Law = law.as_ref();
            let model = law.model(bout, mapping);
            let distribution = enumerate::distribution(&model, mapping.dice);
            let auto_resolve = match model {
                Model::Door(door) => Some(AutoResolve::new(door, mapping)),
                _ => None,
            };
            Finding {
                law: law.clone(),
                armour: model.armour(),
                summary: distribution.summary(),
                distribution,
                auto_resolve,
            }
        };
        Self { findings: laws.iter().map(finding).collect() }
    }

    /// Every pair of findings, each once.
    pub fn pairs(&self) -> impl Iterator<Item = (&Finding, &Finding)> {
        let findings = self.findings.iter().enumerate();
        findings.flat_map(|(index, first)| self.findings[index + 1..].iter().map(move |second| (first, second)))
    }
}

impl Finding {
    pub(crate) fn name(&self) -> &str {
        &self.law.name
    }
}

impl AutoResolve {
    fn new(mut door: DoorModel, mapping: &Mapping) -> Self {
        let strike = door.strike;
        door.strike.luck = 0;
        Self {
            strike: format!("{}{:+} at {}%, luck {}", strike.dice, strike.add, strike.percent, strike.luck),
            damage_type: door.damage_type,
            credited: damage_rate(&strike, 1.0) / effective_hp(1.0, 1.0, &door.protection),
            mean_without_crits: enumerate::distribution(&Model::Door(door), mapping.dice).mean().to_f64(),
        }
    }
}
