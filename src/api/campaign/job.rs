//! Gathers the batches of a campaign.

use super::plan::Plan;
use super::schedule::{Purpose, Task};
use super::{Campaign, DEFAULT_RUNS};
use crate::api::{Answer, Format, Job, MappingUsed, OutputFile, Result};
use crate::campaign::{Outcome, PartyRates, Played, Point, StageOutcome, TowerSummary};
use crate::diagnostic::{Fallible, Warnings};
use crate::law::WIKI;
use crate::law_choice::rulebook::code_failed;
use crate::report::Block;
use crate::report::campaign::{Csv, Details, Results};
use crate::sampling::unfinished;

/// A campaign in progress.
#[derive(Debug)]
pub struct Campaigning {
    plan: Plan,
    /// The number of the batch that is to be added next.
    next: u64,
    /// The runs so far of the party, copy and law that is being added.
    unfinished: Vec<StageOutcome>,
    /// The results so far, for each copy.
    gathered: Vec<Gathered>,
    csv: Option<Csv>,
    /// How a copy's code first failed to return.
    failure: Option<String>,
    pub(super) warnings: Warnings,
}

/// One copy's results. Each list is by law, except `grid`.
#[derive(Clone, Debug)]
struct Gathered {
    outcomes: Vec<Vec<StageOutcome>>,
    /// The other parties at the main setting.
    parties: Vec<PartyRates>,
    /// The parties of the grid's present setting. They are summed up when it ends, so that memory stays flat.
    present: Vec<PartyRates>,
    grid: Vec<Point>,
}

/// Some runs of one party's way through one copy, under one law.
#[derive(Clone, Debug)]
pub struct Batch {
    number: u64,
    played: std::result::Result<Vec<StageOutcome>, String>,
}

impl Campaigning {
    pub(super) fn new(plan: Plan) -> Fallible<Self> {
        let rates = vec![PartyRates::default(); plan.chosen.laws.len()];
        let gathered = Gathered { outcomes: Vec::new(), parties: rates.clone(), present: rates, grid: Vec::new() };
        let csv = plan.request.csv.then(|| Csv::new(plan.entries.len() > 1, &plan.settings.main)).transpose()?;
        let gathered = vec![gathered; plan.entries.len()];
        Ok(Self { plan, next: 0, unfinished: Vec::new(), gathered, csv, failure: None, warnings: Vec::new() })
    }

    /// Takes the CSV of the batches that have been added since the last call. A front end that writes it as it comes
    /// needs no more memory for a large grid than for a small one.
    pub fn take_csv(&mut self) -> String {
        self.csv.as_mut().map(Csv::take).unwrap_or_default()
    }

    /// The armour scale and the parameters that the fights will use, with a sentence on any fit. No fight is played.
    pub fn fitted(&self) -> Answer<MappingUsed> {
        let chosen = &self.plan.chosen;
        let mut answer = Answer::new(chosen.used.clone(), Block::Prose(chosen.fits_in_words().join("\n")));
        answer.warnings.clone_from(&self.warnings);
        answer
    }

    /// Records one party's whole way through one copy, under one law.
    fn record(&mut self, task: &Task, outcomes: Vec<StageOutcome>) {
        let Self { plan, gathered, csv, .. } = self;
        let (course, (setting, _)) = (&plan.entries[task.course].course, plan.setting(task));
        let towers = 0..course.game().world().towers.len();
        let rate = |tower| Outcome::of_tower(&course.itinerary, &outcomes, tower).total().win_rate();
        let has_rows = task.purpose == if plan.request.vary.is_empty() { Purpose::Own } else { Purpose::Grid };
        if let Some(csv) = csv.as_mut().filter(|_| has_rows) {
            csv.add(course, task.course == 0, setting, &plan.chosen.laws[task.law], &outcomes);
        }
        match task.purpose {
            Purpose::Own => return gathered[task.course].outcomes.push(outcomes),
            Purpose::Sample => return gathered[task.course].parties[task.law].0.push(towers.map(rate).collect()),
            Purpose::Grid => gathered[task.course].present[task.law].0.push(towers.clone().map(rate).collect()),
        }
        for Gathered { parties, present, grid, .. } in gathered.iter_mut().filter(|_| task.ends_setting) {
            let rates = std::mem::replace(present, vec![PartyRates::default(); parties.len()]);
            let of_law =
                |law| towers.clone().map(|tower| TowerSummary::of(&rates, [law, plan.baseline()], tower)).collect();
            grid.push(Point { setting: setting.clone(), laws: (0..rates.len()).map(of_law).collect() });
            if plan.settings.grid.parties.is_some() && *setting == plan.settings.main {
                *parties = rates;
            }
        }
    }

    /// The data from which the text, the plot and the figures are made.
    pub(in crate::api) fn results(&self) -> Fallible<Results<'_>> {
        if let Some(fault) = &self.failure {
            return Err(code_failed(fault));
        }
        if self.next < self.batches() {
            return Err(unfinished());
        }
        let Plan { request, entries, chosen, settings, .. } = &self.plan;
        let played = entries.iter().zip(&self.gathered).map(|(entry, Gathered { outcomes, parties, grid, .. })| {
            Played { course: &entry.course, states: &entry.states, outcomes, parties, grid }
        });
        let is_shown = |law: &usize| chosen.laws[*law] != WIKI || !request.laws.is_empty();
        Ok(Results {
            played: played.collect(),
            chosen,
            shown: (0..chosen.laws.len()).filter(is_shown).collect(),
            baseline: self.plan.baseline(),
            grid: &settings.grid,
            setting: &settings.main,
            runs: request.runs.unwrap_or(DEFAULT_RUNS),
            runs_of_other_parties: self.plan.runs_of_other_parties(),
            seed: self.plan.seed(),
            has_set_levels: !request.levels.is_empty(),
            has_named_party: !request.party.is_empty(),
        })
    }
}

impl Job for Campaigning {
    type Batch = Batch;
    type Output = Campaign;

    fn batches(&self) -> u64 {
        self.plan.schedule.batches()
    }

    fn size(&self) -> u64 {
        self.plan.schedule.fights()
    }

    fn size_of(&self, batch: u64) -> u64 {
        self.plan.schedule.fights_in(batch)
    }

    fn run(&self, batch: u64) -> Batch {
        Batch { number: batch, played: self.plan.play(&self.plan.schedule.task(batch)) }
    }

    fn add(&mut self, Batch { number, played }: Batch) {
        if number != self.next || self.is_decided() {
            return;
        }
        self.next += 1;
        let task = self.plan.schedule.task(number);
        match played {
            Err(fault) => return self.failure = Some(fault),
            Ok(outcomes) if task.runs.start == 0 => self.unfinished = outcomes,
            Ok(outcomes) => {
                let totals = self.unfinished.iter_mut().flat_map(|stage| &mut stage.outcome.tallies);
                totals
                    .zip(outcomes.into_iter().flat_map(|stage| stage.outcome.tallies))
                    .for_each(|(total, more)| *total += more);
            }
        }
        if task.has_last_runs {
            let outcomes = std::mem::take(&mut self.unfinished);
            self.record(&task, outcomes);
        }
    }

    fn is_decided(&self) -> bool {
        self.failure.is_some()
    }

    fn finish(mut self) -> Result<Answer<Campaign>> {
        let csv = self.csv.as_mut().map(|csv| OutputFile::new("campaign.csv", Format::Csv, csv.take()));
        Answer::gather(|warnings| {
            warnings.clone_from(&self.warnings);
            let (results, request) = (self.results()?, &self.plan.request);
            let copy = &self.plan.entries[0].course.copy;
            let details = Details {
                stages: request.stages,
                groups: request.groups,
                outfits: request.outfits,
                assumptions: request.assumptions,
            };
            let mut text = results.document(details, copy.wording);
            text.add(copy.provenance());
            let plot = request
                .plot
                .then(|| OutputFile::new("campaign.svg", Format::Svg, results.plot(request.title.as_deref())));
            Ok(Answer::new(Campaign::new(&results), text).with_files(plot.into_iter().chain(csv)))
        })
    }
}
