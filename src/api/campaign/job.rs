//! Plays a campaign that has been prepared.

use super::{Campaign, DEFAULT_RUNS, Request};
use crate::api::fighting::{Rulebook, Schedule};
use crate::api::skirmish::DEFAULT_SEED;
use crate::api::{Answer, Format, GameCopy, Job, OutputFile, Result};
use crate::campaign::{Outcome, Played, Visit};
use crate::classic::Stance;
use crate::cpu::own_law;
use crate::diagnostic::About;
use crate::diagnostic::{Fallible, Warnings};
use crate::fight::{Start, Tally};
use crate::law::{Bout, Law, OWN};
use crate::law_choice::Chosen;
use crate::report::campaign::Results;

const RUNS_IN_A_BATCH: u64 = 25;

/// A campaign in progress.
#[derive(Debug)]
pub struct Campaigning {
    request: Request,
    /// The copy's own, and then that of the copy that it is held against.
    courses: Vec<Course>,
    chosen: Chosen,
    series: Vec<Series>,
    schedule: Schedule,
    warnings: Warnings,
}

/// One copy's towers.
#[derive(Debug)]
pub(super) struct Course {
    pub name: String,
    pub copy: GameCopy,
    pub rulebook: Rulebook,
    pub visits: Vec<Visit>,
    /// `own` is each copy's own.
    pub laws: Vec<Law>,
}

/// The fights in one tower of one copy, under one law.
#[derive(Debug)]
struct Series {
    course: usize,
    visit: usize,
    law: usize,
    /// One for each group.
    tallies: Vec<Tally>,
}

/// Some fights against each group of one tower, under one law.
#[derive(Clone, Debug)]
pub struct Batch {
    number: u64,
    played: std::result::Result<Vec<Tally>, String>,
}

impl Course {
    /// Takes the laws, with this copy's own code as `own`. Where that code faults, `own` drops out of them.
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
            // A later copy may have made `own` drop out.
            course.laws.retain(|law| chosen.laws.iter().any(|kept| kept.name == law.name));
            for (visit, Visit { groups, .. }) in course.visits.iter().enumerate() {
                let under = |law| Series { course: number, visit, law, tallies: vec![Tally::default(); groups.len()] };
                series.extend((0..chosen.laws.len()).map(under));
            }
        }
        chosen.laws.clone_from(&courses[0].laws);
        let schedule = Schedule::new(series.len(), request.runs.unwrap_or(DEFAULT_RUNS), RUNS_IN_A_BATCH);
        Ok(Self { request: request.clone(), courses, chosen, series, schedule, warnings: Vec::new() })
    }

    pub(super) fn with_warnings(self, warnings: Warnings) -> Self {
        Self { warnings, ..self }
    }

    fn seed(&self) -> u64 {
        self.request.seed.unwrap_or(DEFAULT_SEED)
    }

    /// All that the text, the plot and the figures are made from.
    pub(in crate::api) fn results(&self) -> Fallible<Results<'_>> {
        self.schedule.require_finished()?;
        let mut played: Vec<Played<'_>> = Vec::new();
        for Course { name, copy, visits, .. } in &self.courses {
            played.push(Played { name, game: copy.game(), visits, outcomes: vec![Vec::new(); visits.len()] });
        }
        for series in &self.series {
            let Course { rulebook, visits, laws, .. } = &self.courses[series.course];
            let damage = visits[series.visit].damage(
                &rulebook.blow_rules,
                &rulebook.harm,
                &laws[series.law],
                &self.chosen.mapping,
            );
            played[series.course].outcomes[series.visit].push(Outcome { damage, tallies: series.tallies.clone() });
        }
        Ok(Results {
            played,
            laws: &self.chosen.laws,
            mapping: &self.chosen.mapping,
            fit: self.chosen.used.fit,
            runs: self.schedule.runs,
            seed: self.seed(),
            has_set_levels: !self.request.levels.is_empty(),
            has_named_party: !self.request.party.is_empty(),
        })
    }
}

impl Job for Campaigning {
    type Batch = Batch;
    type Output = Campaign;

    fn batches(&self) -> u64 {
        self.schedule.batches()
    }

    fn size(&self) -> u64 {
        self.schedule.runs * self.series.iter().map(|series| series.tallies.len() as u64).sum::<u64>()
    }

    fn size_of(&self, batch: u64) -> u64 {
        let (series, runs) = self.schedule.contents(batch);
        (runs.end - runs.start) * self.series[series].tallies.len() as u64
    }

    fn run(&self, batch: u64) -> Batch {
        let (series, runs) = self.schedule.contents(batch);
        let series = &self.series[series];
        let Course { copy, rulebook, visits, laws, .. } = &self.courses[series.course];
        let Visit { party, groups, .. } = &visits[series.visit];
        let mut referee = rulebook.referee(&laws[series.law], &self.chosen.mapping);
        let tallies = groups.iter().map(|group| {
            let start = Start::new(copy.game(), party, group, false);
            Tally::of(&mut referee, &start, [self.seed(), group.key()], runs.clone())
        });
        Batch { number: batch, played: tallies.collect() }
    }

    fn add(&mut self, Batch { number, played }: Batch) {
        let Some((series, tallies)) = self.schedule.accept(number, played) else { return };
        for (sum, tally) in self.series[series].tallies.iter_mut().zip(tallies) {
            *sum += tally;
        }
    }

    fn is_decided(&self) -> bool {
        self.schedule.has_failed()
    }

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
