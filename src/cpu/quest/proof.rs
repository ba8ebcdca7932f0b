//! Runs each suite's cases natively and on the copy's code.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cases::{Generator, Suite};
use super::stage::Stage;
use crate::cpu::branches::{Branch, Turns};
use crate::cpu::verdict::Repeat;
use crate::cpu::{Mismatch, Plan, QuestReport, Readings, RuleReport};
use crate::game::world::CELL_BYTES;
use crate::game::{Game, Unavailable};
use crate::route::Play;
use crate::seed::SplitMix;

/// Each action gets one case per this many random blow cases. Steps, doors and sockets get more, by the next factor.
const BLOWS_FOR_EACH_CASE: u64 = 300;
const WIDE_SUITE_FACTOR: u64 = 10;
/// An exhaustive proof multiplies the number of cases by this factor.
const EXHAUSTIVE_FACTOR: u64 = 20;
const BATCH_CASES: u64 = 1000;
/// How often a case is drawn again. Only tables that overlap can make every draw fail.
const MOST_DRAWS: usize = 1000;

#[derive(Debug)]
pub struct QuestProof {
    stage: Stage,
    file: Vec<u8>,
    plan: Plan,
    suites: Vec<Suite>,
    /// Each batch's suite, and the numbers of its cases.
    batches: Vec<(usize, Range<u64>)>,
}

#[derive(Clone, Debug)]
pub struct QuestBatch {
    suite: usize,
    pub cases: u64,
    turns: Turns,
    pub mismatch: Option<Mismatch>,
}

impl QuestProof {
    pub fn new(game: &Game, plan: Plan) -> Result<Self, Unavailable> {
        let suites = Suite::all(game.edition());
        let batches = suites.iter().enumerate().flat_map(|(index, suite)| {
            let cases = cases(*suite, &plan);
            (0..cases).step_by(BATCH_CASES as usize).map(move |start| (index, start..cases.min(start + BATCH_CASES)))
        });
        let (stage, file) = (Stage::load(game)?, game.executable().bytes().to_vec());
        Ok(Self { stage, file, plan, batches: batches.collect(), suites })
    }

    pub fn batches(&self) -> usize {
        self.batches.len()
    }

    pub fn cases_in(&self, batch: usize) -> u64 {
        let (_, numbers) = &self.batches[batch];
        numbers.end - numbers.start
    }

    /// Runs one batch, up to its first mismatch.
    pub fn run(&self, batch: usize) -> QuestBatch {
        let (index, numbers) = self.batches[batch].clone();
        let (suite, layout) = (self.suites[index], &self.stage.layout);
        let (mut stage, mut file) = (self.stage.clone(), self.file.clone());
        let mut found = QuestBatch { suite: index, cases: 0, turns: Turns::default(), mismatch: None };
        for number in numbers {
            let random = SplitMix::derive(&[self.plan.seed, index as u64, number]);
            let mut generator = Generator { random, file: &mut file, layout };
            let Some(case) = (0..MOST_DRAWS).find_map(|_| generator.case(suite)) else { break };
            found.cases += 1;
            // A random spin may give any facing.
            let as_compared = |ran: Play| Play { facing: case.after.facing.and(ran.facing), ..ran };
            let ([native, cpu], fault) =
                match stage.play(&file, &case.before, case.made, &mut found.turns).map(as_compared) {
                    Ok(ran) if ran == case.after => continue,
                    Ok(ran) => (differences([&case.after, &ran]), None),
                    Err(fault) => (Default::default(), Some(fault)),
                };
            let [command, name] = suite.names(layout.edition());
            let arguments = format!("{name}, case {number} of seed {}", self.plan.seed);
            found.mismatch =
                Some(Mismatch { command, arguments, native, cpu, fault, repeat: Repeat::Proof(self.plan) });
            break;
        }
        found
    }

    /// Combines the batches. Also returns whether every case ran.
    pub fn report(&self, batches: &[QuestBatch]) -> (QuestReport, bool) {
        let Stage { machine, layout, .. } = &self.stage;
        let branches = |batches: &mut dyn Iterator<Item = &QuestBatch>| {
            let mut reached = BTreeMap::<u32, Branch>::new();
            for (address, target) in batches.flat_map(|batch| batch.turns.iter()) {
                if let Some(branch) = Branch::at(machine.bus.ram(), layout, address, "quest") {
                    reached.entry(address).or_insert(branch).note_target(target);
                }
            }
            Vec::from_iter(reached.into_values())
        };
        let rule = |(index, suite): (usize, &Suite)| {
            let own = || batches.iter().filter(move |batch| batch.suite == index);
            let ([name, covers], reached) = (suite.names(layout.edition()), branches(&mut own()));
            let both_ways = reached.iter().filter(|branch| branch.is_covered()).count();
            RuleReport { name, covers, cases: own().map(|batch| batch.cases).sum(), branches: reached.len(), both_ways }
        };
        let rules = Vec::from_iter(self.suites.iter().enumerate().map(rule));
        let is_whole = rules.iter().zip(&self.suites).all(|(ran, suite)| ran.cases == cases(*suite, &self.plan));
        (QuestReport { rules, branches: branches(&mut batches.iter()), not_checked: Vec::new() }, is_whole)
    }
}

fn cases(suite: Suite, plan: &Plan) -> u64 {
    let width = if matches!(suite, Suite::Action(..)) { 1 } else { WIDE_SUITE_FACTOR };
    plan.random_cases.div_ceil(BLOWS_FOR_EACH_CASE) * width * if plan.exhaustive { EXHAUSTIVE_FACTOR } else { 1 }
}

/// The values in which two results differ. Of the maps, that is the first cell that differs.
fn differences(plays @ [one, other]: [&Play; 2]) -> [Readings; 2] {
    let cells =
        (0..one.maps.len()).flat_map(|tower| (0..one.maps[tower].room()).map(move |cell| (tower, cell * CELL_BYTES)));
    let cell = |play: &Play, (tower, index): (usize, usize)| play.maps[tower].cell_at(index).map(|cell| cell.word());
    let first_cell = cells.into_iter().find(|place| cell(one, *place) != cell(other, *place));
    let [native, cpu] = plays.map(|play| {
        [
            ("tower", Some(play.tower as u16)),
            ("floor", Some(play.party.floor.into())),
            ("x", Some(play.party.x.into())),
            ("y", Some(play.party.y.into())),
            ("facing", play.facing.map(|facing| facing as u16)),
            ("other_floor", play.other.map(|other| other.floor.into())),
            ("other_x", play.other.map(|other| other.x.into())),
            ("other_y", play.other.map(|other| other.y.into())),
            ("held_object", Some(play.held.0.into())),
            ("held_count", Some(play.held.1.into())),
            ("entropy_hidden", Some(play.is_entropy_hidden.into())),
            ("game_ended", Some(play.has_ended.into())),
            ("a_cell", first_cell.and_then(|place| cell(play, place))),
        ]
    });
    let (native, cpu) = native.into_iter().zip(cpu).filter(|(native, cpu)| native != cpu).unzip();
    [native, cpu]
}
