//! Many fights on the range track, under one law or several.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::answer::with_warnings;
use super::skirmish::{self, DEFAULT_SEED, Prepared};
use super::{Answer, File, GameCopy, Job, MappingRequest, MappingUsed, Result};
use crate::api::job::sampled_job;
use crate::diagnostic::{Code, Diagnostic, Term, Warnings, message};
use crate::law_choice::{ByDefault, Wanted};
use crate::report::runs::Sample;
use crate::sampling::{self, Sampler};
use crate::skirmish::{Arena, Refused, RefusedRun, Tally};
use crate::text::require_within;

/// The maximum number of fights under each law.
pub const MAX_RUNS: i64 = 1_000_000_000;
const RUNS_IN_A_BATCH: u64 = 256;

/// Which fights to play.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// A TOML file with the party, the monsters and any scripted rounds.
    pub scenario: File,
    /// The laws' names, or `all`. By default: `classic`, the user's laws, and `own` in a mod.
    pub law: Vec<String>,
    /// How the game's numbers are fed to the laws.
    pub mapping: MappingRequest,
    /// The seed for every roll; [`DEFAULT_SEED`] by default.
    pub seed: Option<u64>,
    /// How many fights to play under each law.
    pub runs: u64,
}

/// The result of many fights.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Sampled {
    /// Every fight was played.
    Rates(Box<Rates>),
    /// A scripted round was refused in one fight. Skipping that fight would bias the figures, so none are given.
    Refused(RefusedFight),
}

/// The figures of each law. They are sampled, not exact.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rates {
    /// The random seed.
    pub seed: u64,
    /// How many fights were played under each law.
    pub runs: u64,
    /// The mapping that the laws were given.
    pub mapping: MappingUsed,
    /// Each law's figures, keyed by law name.
    pub laws: IndexMap<String, LawRates>,
    /// Caveats on these figures.
    pub caveats: Vec<String>,
}

/// The fights under one law.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LawRates {
    /// Totals over all the fights.
    #[serde(flatten)]
    pub tally: Tally,
    /// The share of fights that the party won.
    pub win_rate: f64,
    /// The 95% Wilson interval of `win_rate`.
    pub win_interval: [f64; 2],
    /// The mean length of a fight, in rounds.
    pub mean_rounds: f64,
    /// The mean number of members alive at the end of a fight.
    pub mean_survivors: f64,
}

/// The first fight in which a scripted round was refused.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RefusedFight {
    /// The random seed.
    pub seed: u64,
    /// The law's name.
    pub law: String,
    /// The fight's run number.
    pub run: u64,
    /// The round that was refused.
    pub refused: Refused,
}

/// Fights in progress. `is_yes` is false if a round is refused.
#[derive(Debug)]
pub struct Sampling {
    copy: GameCopy,
    prepared: Prepared,
    seed: u64,
    /// Samples one series of fights for each law.
    sampler: Sampler<Tally, RefusedRun>,
    warnings: Warnings,
}

/// A batch of fights under one law.
#[derive(Clone, Debug)]
pub struct Batch(sampling::Batch<Tally, RefusedRun>);

impl skirmish::Request {
    /// Turns this into a request for `runs` fights. Fails if an option that applies only to a single fight is set.
    pub fn into_runs(self, runs: u64) -> Result<Request> {
        let of_one_fight = [
            (self.run.is_some(), Term::OneRun),
            (self.preview, Term::Preview),
            (self.stop_after.is_some(), Term::StopAfter),
            (self.save, Term::Save),
            (self.resume.is_some(), Term::Resume),
        ];
        if let Some((_, option)) = of_one_fight.into_iter().find(|(is_given, _)| *is_given) {
            let cause = message!["this option is for a single fight, but ", Term::Runs, " plays many"];
            return Err(Diagnostic::error(Code::Conflict, cause, "leave one out").about(option).into());
        }
        Ok(Request { scenario: self.scenario, law: self.law, mapping: self.mapping, seed: self.seed, runs })
    }
}

impl GameCopy {
    /// Prepares many fights.
    pub fn runs(&self, request: &Request) -> Result<Sampling> {
        require_within(Term::Runs, request.runs, 1..=MAX_RUNS)?;
        let (prepared, warnings) = with_warnings(|warnings| {
            let scenario = self.scenario(&request.scenario, warnings)?;
            let wanted = Wanted::new(&request.law, &request.mapping);
            self.prepare(scenario, Wanted { by_default: ByDefault::ClassicAndOthers, ..wanted }, warnings)
        })?;
        Ok(Sampling {
            copy: self.clone(),
            seed: request.seed.unwrap_or(DEFAULT_SEED),
            sampler: Sampler::new(prepared.laws.len(), request.runs, RUNS_IN_A_BATCH),
            prepared,
            warnings,
        })
    }
}

impl Job for Sampling {
    type Batch = Batch;
    type Output = Sampled;

    fn run(&self, batch: u64) -> Batch {
        let Prepared { scenario, laws, mapping, .. } = &self.prepared;
        Batch(self.sampler.run(batch, |law, runs| {
            let arena = Arena::new(self.copy.game(), scenario, &laws[law], mapping);
            let arena = arena.expect("the scenario was read under these rules");
            Tally::of(&arena, self.seed, runs)
        }))
    }

    sampled_job!();

    fn finish(self) -> Result<Answer<Sampled>> {
        let Self { copy, prepared, seed, sampler, warnings } = self;
        let runs = sampler.runs;
        let Prepared { scenario, laws, mapping, used } = &prepared;
        let sample = Sample { scenario, laws, mapping, seed, runs, wording: copy.wording };
        let answer = if let Some((law, refused)) = sampler.failure {
            let text = sample.refusal(&laws[law], &refused);
            let result =
                RefusedFight { seed, law: laws[law].name.to_string(), run: refused.run, refused: refused.refused };
            Answer::new(Sampled::Refused(result), text).yes_if(false)
        } else {
            let tallies = sampler.totals()?;
            let laws =
                laws.iter().zip(tallies).map(|(law, tally)| (law.name.to_string(), LawRates::new(*tally))).collect();
            let result = Rates { seed, runs, mapping: used.clone(), laws, caveats: sample.caveats() };
            Answer::new(Sampled::Rates(Box::new(result)), sample.rates(tallies))
        };
        Ok(Answer { warnings, ..answer })
    }
}

impl LawRates {
    fn new(tally: Tally) -> Self {
        Self {
            tally,
            win_rate: tally.per_run(tally.victories),
            win_interval: tally.win_interval(),
            mean_rounds: tally.per_run(tally.total_rounds),
            mean_survivors: tally.per_run(tally.total_survivors),
        }
    }
}
