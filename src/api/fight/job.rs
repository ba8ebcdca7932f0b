//! Plays a fight that has been prepared.

use super::{Fight, Fought, LawRates, Rates, Request};
use crate::api::job::sampled_job;
use crate::api::skirmish::DEFAULT_SEED;
use crate::api::{Answer, GameCopy, Job, Result};
use crate::classic::Generator;
use crate::classic::harm::{Dice, Die};
use crate::cpu::Stage;
use crate::diagnostic::{Fallible, Warnings};
use crate::fight::{Group, Party, Referee, Start, Tally};
use crate::law_choice::Chosen;
use crate::law_choice::rulebook::{FightSampler, Rulebook, code_failed};
use crate::report::fight::Lineup;
use crate::sampling::{self, Sampler};

const RUNS_IN_A_BATCH: u64 = 1024;
const RUNS_IN_A_CPU_BATCH: u64 = 8;

/// A request that has been checked.
#[derive(Debug)]
pub(super) struct Prepared {
    pub copy: GameCopy,
    pub request: Request,
    pub rulebook: Rulebook,
    pub party: Party,
    pub group: Group,
    pub chosen: Chosen,
    /// The copy's own tick routine, if the CPU engine was chosen.
    pub stage: Option<Stage>,
}

/// One or many fights in progress. A single fight has no batches.
#[derive(Debug)]
pub struct Fighting {
    prepared: Prepared,
    start: Start,
    /// Samples one series of fights for each law.
    sampler: FightSampler,
    warnings: Warnings,
}

/// A batch of fights under one law.
#[derive(Clone, Debug)]
pub struct Batch(sampling::Batch<Tally, String>);

impl Prepared {
    fn referee(&self, law: usize) -> Referee<'_> {
        let mut referee = self.rulebook.referee(&self.chosen.laws[law], &self.chosen.mapping);
        if let Some(mut stage) = self.stage.clone() {
            referee.core =
                Some(Box::new(move |scene, limit| stage.ticks(scene, limit).map_err(|fault| fault.to_string())));
        }
        referee
    }

    fn seed(&self) -> u64 {
        self.request.seed.unwrap_or(DEFAULT_SEED)
    }

    fn lineup(&self) -> Lineup<'_> {
        Lineup {
            game: self.copy.game(),
            party: &self.party,
            group: &self.group,
            is_defending: self.request.defend,
            is_on_the_cpu: self.stage.is_some(),
            laws: &self.chosen.laws,
            mapping: &self.chosen.mapping,
        }
    }
}

impl Fighting {
    pub(super) fn new(prepared: Prepared, warnings: Warnings) -> Self {
        let Prepared { copy, request, party, group, chosen, stage, .. } = &prepared;
        let runs_in_a_batch = if stage.is_some() { RUNS_IN_A_CPU_BATCH } else { RUNS_IN_A_BATCH };
        Self {
            start: Start::new(copy.game(), party, group, request.defend),
            sampler: Sampler::new(chosen.laws.len(), request.runs.unwrap_or(0), runs_in_a_batch),
            prepared,
            warnings,
        }
    }

    fn one(&self) -> Fallible<Answer<Fought>> {
        let Prepared { request, chosen, .. } = &self.prepared;
        let rng = request.rng.map_or(Generator::START, Generator::new);
        let dice = Dice { rng, die: request.die.map_or(Die::START, Die) };
        let mut referee = self.prepared.referee(0);
        referee.events = Some(Vec::new());
        let finished = referee.play(&self.start, dice).map_err(|fault| code_failed(&fault))?;
        let lineup = self.prepared.lineup();
        let log = lineup.log(&referee.events.unwrap_or_default());
        let text = lineup.one(dice, &log, &finished);
        let fight = Fight::new(&lineup, chosen.used.clone(), request.engine, &finished, log);
        Ok(Answer::new(Fought::One(Box::new(fight)), text))
    }

    fn many(&self) -> Fallible<Answer<Fought>> {
        let tallies = self.sampler.tallies()?;
        let Prepared { request, chosen, .. } = &self.prepared;
        let seed = self.prepared.seed();
        let lineup = self.prepared.lineup();
        let laws = chosen.laws.iter().zip(tallies);
        let rates = Rates {
            seed,
            runs: self.sampler.runs,
            engine: request.engine,
            mapping: chosen.used.clone(),
            laws: laws.map(|(law, tally)| (law.name.to_string(), LawRates::new(*tally))).collect(),
            caveats: lineup.caveats(),
        };
        Ok(Answer::new(Fought::Many(Box::new(rates)), lineup.many(seed, tallies)))
    }
}

impl Job for Fighting {
    type Batch = Batch;
    type Output = Fought;

    fn run(&self, batch: u64) -> Batch {
        Batch(self.sampler.run(batch, |law, runs| {
            Tally::of(&mut self.prepared.referee(law), &self.start, [self.prepared.seed(), 0], runs)
        }))
    }

    sampled_job!();

    fn finish(self) -> Result<Answer<Fought>> {
        Answer::gather(|warnings| {
            warnings.clone_from(&self.warnings);
            let mut answer = if self.prepared.request.runs.is_some() { self.many() } else { self.one() }?;
            answer.text.add(self.prepared.copy.provenance());
            Ok(answer)
        })
    }
}
