//! Plays a campaign that has been prepared.

use super::{Campaign, DEFAULT_RUNS, Request};
use crate::api::job::sampled_job;
use crate::api::skirmish::DEFAULT_SEED;
use crate::api::{Answer, Format, GameCopy, Job, OutputFile, Result};
use crate::campaign::{Outcome, Played, Visit};
use crate::classic::Stance;
use crate::cpu::own_law;
use crate::diagnostic::{About, Fallible, Warnings};
use crate::fight::{Start, Tally};
use crate::law::{Bout, Law, OWN};
use crate::law_choice::Chosen;
use crate::law_choice::rulebook::{FightSampler, Rulebook};
use crate::report::campaign::Results;
use crate::sampling::{self, Sampler};

const RUNS_IN_A_BATCH: u64 = 25;

/// A campaign in progress.
#[derive(Debug)]
pub struct Campaigning {
    request: Request,
    /// This copy's course, then that of the copy that it is compared with.
    courses: Vec<Course>,
    chosen: Chosen,
    series: Vec<Series>,
    sampler: FightSampler,
    warnings: Warnings,
}

/// One copy's towers.
#[derive(Debug)]
pub(super) struct Course {
    pub name: String,
    pub copy: GameCopy,
    pub rulebook: Rulebook,
    pub visits: Vec<Visit>,
    /// The laws to play under. Here `own` means this course's copy.
    pub laws: Vec<Law>,
}

/// The fights in one tower of one copy, under one law.
#[derive(Debug)]
struct Series {
    course: usize,
    visit: usize,
    law: usize,
}

/// A batch of fights against each group of one tower, under one law.
#[derive(Clone, Debug)]
pub struct Batch(sampling::Batch<Tally, String>);

impl Course {
    /// Stores the chosen laws, with this copy's code as `own`. If that code faults, `own` is dropped.
    fn take_laws(&mut self, chosen: &mut Chosen, warnings: &mut Warnings) -> Fallible<()> {
        if let Some(own) = chosen.laws.iter_mut().find(|law| law.name == OWN) {
            *own = own_law(self.copy.game()).about(self.copy.name())?;
        }
        let Rulebook { blow_rules, harm, .. } = &self.rulebook;
        let matchups = Vec::from_iter(self.visits.iter().flat_map(|visit| visit.matchups(harm)));
        let bouts = matchups
            .iter()
            .map(|([attacker, defender], _)| Bout::new(blow_rules, attacker, defender, Stance::default()));
        chosen.drop_own_if_it_faults(bouts, warnings)?;
        self.laws.clone_from(&chosen.laws);
        Ok(())
    }
}

impl Campaigning {
    pub(super) fn new(
        request: &Request,
        mut courses: Vec<Course>,
        mut chosen: Chosen,
        warnings: &mut Warnings,
    ) -> Fallible<Self> {
        for course in &mut courses {
            course.take_laws(&mut chosen, warnings)?;
        }
        let mut series = Vec::new();
        for (number, course) in courses.iter_mut().enumerate() {
            // `own` may have been dropped because a later copy's code faulted.
            course.laws.retain(|law| chosen.laws.iter().any(|kept| kept.name == law.name));
            for visit in 0..course.visits.len() {
                let under = |law| Series { course: number, visit, law };
                series.extend((0..chosen.laws.len()).map(under));
            }
        }
        chosen.laws.clone_from(&courses[0].laws);
        let groups = series.iter().map(|series| courses[series.course].visits[series.visit].groups.len());
        let sampler = Sampler::new(groups, request.runs.unwrap_or(DEFAULT_RUNS), RUNS_IN_A_BATCH);
        Ok(Self { request: request.clone(), courses, chosen, series, sampler, warnings: Vec::new() })
    }

    pub(super) fn with_warnings(self, warnings: Warnings) -> Self {
        Self { warnings, ..self }
    }

    fn seed(&self) -> u64 {
        self.request.seed.unwrap_or(DEFAULT_SEED)
    }

    /// The data from which the text, the plot and the figures are made.
    pub(in crate::api) fn results(&self) -> Fallible<Results<'_>> {
        let totals = self.sampler.tallies()?;
        let mut played: Vec<Played<'_>> = Vec::new();
        for Course { name, copy, visits, .. } in &self.courses {
            played.push(Played { name, game: copy.game(), visits, outcomes: vec![Vec::new(); visits.len()] });
        }
        for (series, tallies) in self.series.iter().zip(totals) {
            let Course { rulebook, visits, laws, .. } = &self.courses[series.course];
            let damage = visits[series.visit].damage(
                &rulebook.blow_rules,
                &rulebook.harm,
                &laws[series.law],
                &self.chosen.mapping,
            );
            played[series.course].outcomes[series.visit].push(Outcome { damage, tallies: tallies.clone() });
        }
        Ok(Results {
            played,
            laws: &self.chosen.laws,
            mapping: &self.chosen.mapping,
            fit: self.chosen.used.fit,
            runs: self.sampler.runs,
            seed: self.seed(),
            has_set_levels: !self.request.levels.is_empty(),
            has_named_party: !self.request.party.is_empty(),
        })
    }
}

impl Job for Campaigning {
    type Batch = Batch;
    type Output = Campaign;

    fn run(&self, batch: u64) -> Batch {
        Batch(self.sampler.run(batch, |series, runs| {
            let series = &self.series[series];
            let Course { copy, rulebook, visits, laws, .. } = &self.courses[series.course];
            let Visit { party, groups, .. } = &visits[series.visit];
            let mut referee = rulebook.referee(&laws[series.law], &self.chosen.mapping);
            let tallies = groups.iter().map(|group| {
                let start = Start::new(copy.game(), party, group, false);
                Tally::of(&mut referee, &start, [self.seed(), group.key()], runs.clone())
            });
            tallies.collect()
        }))
    }

    sampled_job!();

    fn finish(self) -> Result<Answer<Campaign>> {
        Answer::gather(|warnings| {
            warnings.clone_from(&self.warnings);
            let results = self.results()?;
            let mut text = results.document(self.request.groups);
            text.add(self.courses[0].copy.provenance());
            let plot = self.request.plot.then(|| OutputFile::new("campaign.svg", Format::Svg, results.plot()));
            Ok(Answer::new(Campaign::new(&results, self.chosen.used.clone()), text).with_files(plot))
        })
    }
}
