//! Everything that a campaign's batches need: the copies, laws, settings and parties. It plays a batch.

use std::sync::{Mutex, PoisonError};

use super::schedule::{Purpose, Schedule, Section, Task};
use super::{DEFAULT_RUNS, Request};
use crate::api::skirmish::DEFAULT_SEED;
use crate::campaign::{
    Course, Damage, FEWEST_RUNS, Grid, Outcome, PartyChoice, PartyState, Setting, Stage, StageOutcome, Worker,
    matchups, sample_parties,
};
use crate::classic::Stance;
use crate::cpu::own_law;
use crate::diagnostic::{About, Fallible, Warnings};
use crate::formula::Definitions;
use crate::game::Fighter;
use crate::law::{Bout, CLASSIC, Law, Mapping, OWN};
use crate::law_choice::Chosen;

/// The parties that give each tower's spread, unless the request varies the party.
const SAMPLED_PARTIES: usize = 80;
/// Each of those parties plays about this many times the runs in all, shared among the groups.
const SAMPLED_GROUPS: u64 = 32;
const RUNS_IN_A_BATCH: u64 = 250;
/// A copy's own code is about a hundred times as slow as the native rules.
const SAMPLED_PARTIES_ON_CODE: usize = 20;
const RUNS_IN_A_BATCH_ON_CODE: u64 = 10;

/// One copy, with the campaign's own party in each stage under `classic`.
#[derive(Debug)]
pub struct Entry {
    pub course: Course,
    pub states: Vec<PartyState>,
    /// The laws to play under. Here `own` means this copy's code.
    laws: Vec<Law>,
}

/// The settings of a grid, each with the user's laws as they are at that setting.
#[derive(Debug, Default)]
pub struct Settings {
    pub grid: Grid,
    pub main: Setting,
    pub all: Vec<(Setting, Definitions)>,
}

/// Says which worker serves a task: the setting's scale and parameters, the copy and the law.
type WorkerKey = (Setting, usize, usize);

#[derive(Debug)]
pub struct Plan {
    pub request: Request,
    /// This copy, then the copy that it is compared with.
    pub entries: Vec<Entry>,
    pub chosen: Chosen,
    pub settings: Settings,
    pub parties: Vec<Vec<u8>>,
    pub schedule: Schedule,
    /// The workers that no batch is using, kept for their caches.
    idle: Mutex<Vec<(WorkerKey, Worker)>>,
}

impl Entry {
    pub fn new(course: Course, setting: &Setting) -> Self {
        let states = course.states(PartyChoice::Own, setting, &mut Worker::new(CLASSIC.clone(), Mapping::default()));
        Self { course, states, laws: Vec::new() }
    }

    /// Each pair that the damage dealt and taken is made of, with how often it occurs.
    pub fn matchups(&self) -> Vec<([Fighter; 2], u64)> {
        let stages = self.course.itinerary.stages.iter().zip(&self.states);
        stages.flat_map(|(stage, state)| matchups(&state.party, &stage.groups, &self.course.rulebook.harm)).collect()
    }

    /// Stores the chosen laws, with this copy's code as `own`. If that code faults, `own` is dropped.
    fn take_laws(&mut self, chosen: &mut Chosen, warnings: &mut Warnings) -> Fallible<()> {
        if let Some(own) = chosen.laws.iter_mut().find(|law| law.name == OWN) {
            *own = own_law(self.course.game()).about(self.course.copy.name())?;
        }
        let (matchups, rules) = (self.matchups(), &self.course.rulebook.blow_rules);
        let bouts =
            matchups.iter().map(|([attacker, defender], _)| Bout::new(rules, attacker, defender, Stance::default()));
        chosen.drop_own_if_it_faults(bouts, warnings)?;
        self.laws.clone_from(&chosen.laws);
        Ok(())
    }
}

impl Plan {
    pub fn new(
        request: &Request,
        mut entries: Vec<Entry>,
        mut chosen: Chosen,
        settings: Settings,
        warnings: &mut Warnings,
    ) -> Fallible<Self> {
        for entry in &mut entries {
            entry.take_laws(&mut chosen, warnings)?;
        }
        for entry in &mut entries {
            // `own` may have been dropped because a later copy's code faulted.
            entry.laws.retain(|law| chosen.laws.contains(law));
        }
        chosen.laws.clone_from(&entries[0].laws);

        let runs_code = entries.iter().flat_map(|entry| &entry.laws).any(Law::runs_code);
        let (sampled, runs_in_a_batch) = if runs_code {
            (SAMPLED_PARTIES_ON_CODE, RUNS_IN_A_BATCH_ON_CODE)
        } else {
            (SAMPLED_PARTIES, RUNS_IN_A_BATCH)
        };
        let (first, varied) = (&entries[0].course, settings.grid.parties);
        let size = entries.iter().map(|entry| entry.course.party.members.len()).min().unwrap_or(0);
        let seed = request.seed.unwrap_or(DEFAULT_SEED);
        let parties = sample_parties(first.game(), &first.rulebook.harm, size, varied.unwrap_or(sampled), seed);

        let (runs, count) = (request.runs.unwrap_or(DEFAULT_RUNS), parties.len() as u64);
        let groups = Vec::from_iter(entries.iter().map(|entry| entry.course.itinerary.groups() as u64));
        let has_grid = !request.vary.is_empty();
        let needs_sample = varied.is_none() && (request.plot || !request.csv);
        let sections = [
            Section { purpose: Purpose::Own, settings: 1, parties: 1, runs },
            Section {
                purpose: Purpose::Sample,
                settings: needs_sample.into(),
                parties: count,
                runs: (runs * SAMPLED_GROUPS / groups[0].max(1)).max(FEWEST_RUNS).min(runs),
            },
            Section {
                purpose: Purpose::Grid,
                settings: if has_grid { settings.all.len() as u64 } else { 0 },
                parties: if varied.is_some() { count } else { 1 },
                runs,
            },
        ];
        let schedule = Schedule { sections, groups, laws: chosen.laws.len() as u64, runs_in_a_batch };
        Ok(Self { request: request.clone(), entries, chosen, settings, parties, schedule, idle: Mutex::default() })
    }

    pub fn seed(&self) -> u64 {
        self.request.seed.unwrap_or(DEFAULT_SEED)
    }

    /// The index of the law that the others are compared with: `classic`, or else the first.
    pub fn baseline(&self) -> usize {
        self.chosen.laws.iter().position(|law| *law == CLASSIC).unwrap_or(0)
    }

    /// The runs that each party of the spread plays.
    pub fn runs_of_other_parties(&self) -> u64 {
        let purpose = if self.settings.grid.parties.is_some() { Purpose::Grid } else { Purpose::Sample };
        self.schedule.sections.iter().find(|section| section.purpose == purpose).map_or(0, |section| section.runs)
    }

    pub fn setting(&self, task: &Task) -> (&Setting, &Definitions) {
        match self.settings.all.get(task.setting).filter(|_| task.purpose == Purpose::Grid) {
            Some((setting, definitions)) => (setting, definitions),
            None => (&self.settings.main, &self.chosen.definitions),
        }
    }

    pub fn party(&self, task: &Task) -> PartyChoice<'_> {
        match (task.purpose, self.settings.grid.parties) {
            (Purpose::Own, _) | (Purpose::Grid, None) => PartyChoice::Own,
            (Purpose::Sample, _) | (Purpose::Grid, Some(_)) => PartyChoice::Other(&self.parties[task.party]),
        }
    }

    /// The task's results in each stage. An error describes how a copy's code failed to return.
    pub fn play(&self, task: &Task) -> Result<Vec<StageOutcome>, String> {
        let (setting, _) = self.setting(task);
        let course = &self.entries[task.course].course;
        let shows_damage = task.purpose == Purpose::Own || task.purpose == Purpose::Grid && self.request.csv;
        self.with_worker(task, |worker| {
            let (stages, states) = (&course.itinerary.stages, course.states(self.party(task), setting, worker));
            let fights = states.iter().zip(stages).map(|(state, stage)| (&state.party, &stage.groups[..]));
            let tallies = course.fight(fights, self.seed(), task.runs.clone(), worker)?;
            let outcome = |((state, stage), tallies): ((PartyState, &Stage), _)| {
                let needs_damage = shows_damage && task.runs.start == 0;
                let damage =
                    if needs_damage { course.damage(&state.party, &stage.groups, worker) } else { Damage::default() };
                StageOutcome { state, outcome: Outcome { damage, tallies } }
            };
            Ok(states.into_iter().zip(stages).zip(tallies).map(outcome).collect())
        })
    }

    fn with_worker<T>(&self, task: &Task, work: impl FnOnce(&mut Worker) -> T) -> T {
        let (setting, definitions) = self.setting(task);
        let of_laws = Setting {
            armour_scale: setting.armour_scale,
            parameters: setting.parameters.clone(),
            ..Setting::default()
        };
        let key = (of_laws, task.course, task.law);
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = {
            let mut idle = idle();
            idle.retain(|(other, _)| other.0 == key.0);
            idle.iter().rposition(|(other, _)| *other == key).map(|place| idle.swap_remove(place).1)
        };
        let mut worker = kept.unwrap_or_else(|| {
            let mapping = Mapping { armour_scale: setting.armour_scale, ..self.chosen.mapping.clone() };
            Worker::new(self.entries[task.course].laws[task.law].redefined(definitions), mapping)
        });
        let result = work(&mut worker);
        idle().push((key, worker));
        result
    }
}
