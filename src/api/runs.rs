//! Many fights on the range track, under one law or several.

use std::ops::Range;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::answer::{require_within, with_warnings};
use super::fighting::unfinished;
use super::skirmish::{DEFAULT_SEED, Prepared};
use super::{Answer, File, GameCopy, Job, MappingRequest, MappingUsed, Result};
use crate::diagnostic::Term;
use crate::diagnostic::Warnings;
use crate::law_choice::{ByDefault, Wanted};
use crate::report::runs::Sample;
use crate::skirmish::{Arena, Refused, RefusedRun, Tally};

/// The most fights under each law.
pub const MAX_RUNS: i64 = 1_000_000_000;
const RUNS_IN_A_BATCH: u64 = 256;

/// Which fights to play.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// A TOML file with the party, the monsters and any scripted rounds.
    pub scenario: File,
    /// The laws' names, or `all`. By default they are `classic`, the user's, and `own` in a mod.
    pub law: Vec<String>,
    /// How the game's numbers are fed to them.
    pub mapping: MappingRequest,
    /// Chooses every roll; [`DEFAULT_SEED`] by default.
    pub seed: Option<u64>,
    /// How many fights to play under each law.
    pub runs: u64,
}

/// What came of many fights.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Sampled {
    /// Every fight was played.
    Rates(Box<Rates>),
    /// The script does not suit one of them. Leaving that out would bias the figures, so there are none.
    Refused(RefusedFight),
}

/// The figures of each law. They are sampled, not exact.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rates {
    /// The seed.
    pub seed: u64,
    /// How many fights each law had.
    pub runs: u64,
    /// The mapping that the laws were given.
    pub mapping: MappingUsed,
    /// Each law's figures, by its name.
    pub laws: IndexMap<&'static str, LawRates>,
    /// What a reader must know to trust them.
    pub caveats: Vec<String>,
}

/// The fights under one law.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LawRates {
    /// Their sums.
    #[serde(flatten)]
    pub tally: Tally,
    /// The share that the party won.
    pub win_rate: f64,
    /// Wilson's 95% interval for that.
    pub win_interval: [f64; 2],
    /// The rounds of a fight.
    pub mean_rounds: f64,
    /// The members alive at its end.
    pub mean_survivors: f64,
}

/// The first fight that the script does not suit.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RefusedFight {
    /// The seed.
    pub seed: u64,
    /// Its law's name.
    pub law: &'static str,
    /// Its number.
    pub run: u64,
    /// Its refused round.
    pub refused: Refused,
}

/// Fights in progress. The answer is no if a round is refused.
#[derive(Debug)]
pub struct Sampling {
    copy: GameCopy,
    prepared: Prepared,
    seed: u64,
    runs: u64,
    /// The number of the batch that is to be added next.
    next: u64,
    /// One for each law.
    tallies: Vec<Tally>,
    /// The first refused fight, with the number of its law.
    refused: Option<(usize, RefusedRun)>,
    warnings: Warnings,
}

/// Some fights under one law.
#[derive(Clone, Debug)]
pub struct Batch {
    number: u64,
    played: std::result::Result<Tally, RefusedRun>,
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
            runs: request.runs,
            tallies: vec![Tally::default(); prepared.laws.len()],
            prepared,
            next: 0,
            refused: None,
            warnings,
        })
    }
}

impl Sampling {
    fn batches_for_each_law(&self) -> u64 {
        self.runs.div_ceil(RUNS_IN_A_BATCH)
    }

    /// The number of a batch's law, and those of its runs.
    fn contents(&self, batch: u64) -> (usize, Range<u64>) {
        let law = batch / self.batches_for_each_law();
        let first = batch % self.batches_for_each_law() * RUNS_IN_A_BATCH;
        (law as usize, first..self.runs.min(first + RUNS_IN_A_BATCH))
    }
}

impl Job for Sampling {
    type Batch = Batch;
    type Output = Sampled;

    fn batches(&self) -> u64 {
        self.batches_for_each_law() * self.tallies.len() as u64
    }

    fn size(&self) -> u64 {
        self.runs * self.tallies.len() as u64
    }

    fn size_of(&self, batch: u64) -> u64 {
        let (_, runs) = self.contents(batch);
        runs.end - runs.start
    }

    fn run(&self, batch: u64) -> Batch {
        let Prepared { scenario, laws, mapping, .. } = &self.prepared;
        let (law, runs) = self.contents(batch);
        let arena = Arena::under(self.copy.game(), scenario, &laws[law], mapping);
        let arena = arena.expect("the scenario was read under these rules");
        Batch { number: batch, played: Tally::of(&arena, self.seed, runs) }
    }

    fn add(&mut self, Batch { number, played }: Batch) {
        if number != self.next {
            return;
        }
        self.next += 1;
        let (law, _runs) = self.contents(number);
        match played {
            Ok(tally) => self.tallies[law] = self.tallies[law].merge(tally),
            Err(refused) if self.refused.is_none() => self.refused = Some((law, refused)),
            Err(_) => {}
        }
    }

    fn is_decided(&self) -> bool {
        self.refused.is_some()
    }

    fn finish(self) -> Result<Answer<Sampled>> {
        let Self { copy, prepared, seed, runs, tallies, refused, warnings, .. } = self;
        let Prepared { scenario, laws, mapping, used } = &prepared;
        let sample = Sample { scenario, laws, mapping, fit: used.fit, seed, runs, wording: copy.wording };
        let answer = if let Some((law, refused)) = refused {
            let text = sample.refusal(&laws[law], &refused);
            let result = RefusedFight { seed, law: laws[law].name, run: refused.run, refused: refused.refused };
            Answer::new(Sampled::Refused(result), text).yes_if(false)
        } else if tallies.iter().all(|tally| tally.runs == runs) {
            let laws = laws.iter().zip(&tallies).map(|(law, tally)| (law.name, LawRates::new(*tally))).collect();
            let result = Rates { seed, runs, mapping: used.clone(), laws, caveats: sample.caveats() };
            Answer::new(Sampled::Rates(Box::new(result)), sample.rates(&tallies))
        } else {
            return Err(unfinished().into());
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
