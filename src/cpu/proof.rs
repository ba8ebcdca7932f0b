//! Runs the suites on the native rules and on the copy's code, in batches that can run on any thread.

use std::borrow::Cow;
use std::ops::Range;

use super::attack::Side;
use super::branches::{Branch, Coverage, discover};
use super::cases::{Case, Routine, Suite};
use super::engine::{Run, on_the_core};
use super::harm::{HarmBatch, HarmProof};
use super::machine::{Machine, Observer, Registers};
use super::plan::{CORE_SAMPLE_INTERVAL, Plan};
use super::quest::{QuestBatch, QuestProof};
use super::quick::Quick;
use super::suites::suites;
use super::verdict::Repeat;
use super::{Attack, Engine, Mismatch, Outcome, Readings, SuiteReport, Verdict};
use crate::classic::{ArmourRules, Rules, Stance};
use crate::diagnostic::{Diagnose, Wording};
use crate::game::{Fighter, Game, Unavailable, champion_fields};
use crate::seed::SplitMix;
use crate::text::list_with;

const BATCH_CASES: u64 = 4096;
const MOST_MISMATCHES: usize = 3;

/// A copy, and the cases on which its code is compared with the native rules.
#[derive(Debug)]
pub struct Proof<'a> {
    game: Cow<'a, Game>,
    seed: u64,
    engine: Engine,
    armour_rules: Option<ArmourRules>,
    rules: Option<Rules>,
    not_checked: Vec<String>,
    suites: Vec<Suite>,
    /// Each batch's suite, and the numbers of its cases.
    batches: Vec<(usize, Range<u64>)>,
    branches: Vec<Branch>,
    /// The proof of the rest of combat. Its batches are numbered after those of the suites.
    harm: Option<HarmProof>,
    harm_not_checked: Vec<String>,
    /// The proof of the quest, or why there is none. Its batches come last.
    quest: Result<QuestProof, Option<String>>,
}

/// What one batch found.
#[derive(Clone, Debug)]
pub struct Batch {
    pub(crate) number: usize,
    cases: u64,
    cases_on_the_core: u64,
    found: Found,
}

#[derive(Clone, Debug)]
enum Found {
    /// `ways` records, for each branch, whether it was taken and whether it fell through.
    Blow {
        suite: usize,
        ways: Vec<u8>,
        failure: Option<Box<Case>>,
    },
    Harm(HarmBatch),
    Quest(QuestBatch),
}

/// One case's results under the native rules and from the copy's code. `E` is the error if the code gave no result.
enum Compared<E> {
    Equal,
    Unequal { native: Readings, cpu: Result<Readings, E> },
}

impl<E> Compared<E> {
    fn new<T: PartialEq>(native: T, cpu: Result<T, E>, readings: fn(&T) -> Readings) -> Self {
        match cpu {
            Ok(cpu) if cpu == native => Self::Equal,
            _ => Self::Unequal { native: readings(&native), cpu: cpu.map(|cpu| readings(&cpu)) },
        }
    }
}

impl Batch {
    /// How many cases ran.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// How many cases ran on the full core: a fixed share, any that the quick interpreter could not confirm, and all of
    /// the quest's.
    pub fn cases_on_the_core(&self) -> u64 {
        self.cases_on_the_core
    }

    /// Whether every case in the batch agreed.
    pub fn is_ok(&self) -> bool {
        match &self.found {
            Found::Blow { failure, .. } => failure.is_none(),
            Found::Harm(harm) => harm.mismatch.is_none(),
            Found::Quest(quest) => quest.mismatch.is_none(),
        }
    }
}

impl<'a> Proof<'a> {
    /// Prepares to check the armour routine and the attack, whichever the copy supports. Fails if it supports neither.
    pub fn new(game: &'a Game, plan: Plan) -> Result<Self, Unavailable> {
        Self::prepare(Cow::Borrowed(game), plan, Wording::default())
    }

    /// Prepares a proof like [`new`](Self::new), but can own the copy, and words its messages for a given front end.
    pub(crate) fn prepare(game: Cow<'a, Game>, plan: Plan, wording: Wording) -> Result<Self, Unavailable> {
        let engine = Engine::load(&game)?;
        let armour_rules = engine.armour_entry().and_then(|_| ArmourRules::of_own_code(&game));
        let rules = engine.attack_entry().and_then(|_| Rules::of_own_code(&game));
        if let (Err(reason), Err(_)) = (&armour_rules, &rules) {
            return Err(reason.clone());
        }

        let mut entries = Vec::new();
        let mut not_checked = Vec::new();
        let routines = [
            ("armour routine", armour_rules.as_ref().err(), engine.armour_entry()),
            ("attack", rules.as_ref().err(), engine.attack_entry()),
        ];
        for (routine, obstacle, entry) in routines {
            match obstacle {
                None => entries.push(entry?),
                Some(reason) => {
                    let reason = wording.message(&reason.diagnostic().sentence());
                    not_checked.push(format!("The {routine} was not checked: {reason}."));
                }
            }
        }

        let mut suites = suites(&plan, game.edition());
        suites.retain(|suite| match suite.routine {
            Routine::Attack => rules.is_ok(),
            Routine::Armour => armour_rules.is_ok(),
            Routine::Step => rules.as_ref().is_ok_and(|rules| rules.law().is_some()),
        });
        let (harm, unchecked) = if plan.harm { HarmProof::new(&game, plan) } else { (None, Vec::new()) };
        let unchecked_rules = |(names, why): (Vec<&str>, Unavailable)| {
            let what = if names.is_empty() {
                "The rest of combat was".to_owned()
            } else {
                format!("The rules {} were", list_with("and", &names))
            };
            format!("{what} not checked: {}.", wording.message(&why.diagnostic().cause))
        };
        let unchecked_quest = |why: Unavailable| {
            Some(format!("The quest was not checked: {}.", wording.message(&why.diagnostic().cause)))
        };
        Ok(Self {
            quest: if plan.harm { QuestProof::new(&game, plan).map_err(unchecked_quest) } else { Err(None) },
            harm,
            harm_not_checked: unchecked.into_iter().map(unchecked_rules).collect(),
            game,
            seed: plan.seed,
            branches: discover(&engine, entries),
            engine,
            armour_rules: armour_rules.ok(),
            rules: rules.ok(),
            not_checked,
            batches: batches(&suites),
            suites,
        })
    }

    /// The total number of cases in the proof.
    pub fn cases(&self) -> u64 {
        self.batches().map(|batch| self.cases_in(batch)).sum()
    }

    /// The proof's batch numbers.
    pub fn batches(&self) -> Range<usize> {
        0..self.combat_batches() + self.quest.as_ref().map_or(0, QuestProof::batches)
    }

    fn combat_batches(&self) -> usize {
        self.batches.len() + self.harm.as_ref().map_or(0, HarmProof::batches)
    }

    /// If the batch belongs to the quest, that proof and the batch's number within it.
    fn in_quest(&self, batch: usize) -> Option<(&QuestProof, usize)> {
        self.quest.as_ref().ok().zip(batch.checked_sub(self.combat_batches()))
    }

    /// How many cases one batch has.
    pub(crate) fn cases_in(&self, batch: usize) -> u64 {
        if let Some((quest, batch)) = self.in_quest(batch) {
            return quest.cases_in(batch);
        }
        match self.in_harm(batch) {
            Some((harm, batch)) => harm.cases_in(batch),
            None => self.batches[batch].1.end - self.batches[batch].1.start,
        }
    }

    /// If the batch belongs to the rest of combat, that proof and the batch's number within it.
    fn in_harm(&self, batch: usize) -> Option<(&HarmProof, usize)> {
        self.harm.as_ref().zip(batch.checked_sub(self.batches.len()))
    }

    /// Runs every batch on this thread.
    pub fn run(&self) -> Verdict {
        self.verdict(self.batches().map(|batch| self.run_batch(batch)))
    }

    /// Runs one of [`batches`](Self::batches), up to its first mismatch. Panics if `batch` is out of range.
    pub fn run_batch(&self, batch: usize) -> Batch {
        if let Some((quest, own_number)) = self.in_quest(batch) {
            let ran = quest.run(own_number);
            return Batch { number: batch, cases: ran.cases, cases_on_the_core: ran.cases, found: Found::Quest(ran) };
        }
        if let Some((harm, own_number)) = self.in_harm(batch) {
            let ran = harm.run(own_number);
            return Batch {
                number: batch,
                cases: ran.cases,
                cases_on_the_core: ran.cases_on_the_core,
                found: Found::Harm(ran),
            };
        }
        let (index, numbers) = self.batches[batch].clone();
        let suite = &self.suites[index];
        let mut engine = self.engine.clone();
        let mut coverage = Coverage::new(&self.branches);
        let mut random = SplitMix::derive(&[self.seed, index as u64, numbers.start]);
        let mut quick = Quick::default();
        let mut cases = 0;
        let mut cases_on_the_core = 0;
        let mut failure = None;
        for number in numbers {
            let case = suite.case(number, &mut random, self.game.edition(), self.rules.as_ref());
            cases += 1;
            let is_settled = !number.is_multiple_of(CORE_SAMPLE_INTERVAL)
                && self.agrees_quickly(&case, &mut engine, &mut quick, &mut coverage);
            if is_settled {
                continue;
            }
            cases_on_the_core += 1;
            if self.mismatch(&case, &mut engine, &mut coverage).is_some() {
                failure = Some(Box::new(case));
                break;
            }
        }
        Batch {
            number: batch,
            cases,
            cases_on_the_core,
            found: Found::Blow { suite: index, ways: coverage.ways, failure },
        }
    }

    /// Combines this proof's batches, which should be in order. The verdict is `ok` only if every case ran.
    pub fn verdict(&self, batches: impl IntoIterator<Item = Batch>) -> Verdict {
        let report = |suite: &Suite| SuiteReport {
            routine: suite.routine.name(),
            name: suite.name,
            covers: suite.describe(),
            cases: 0,
        };
        let executable = self.game.executable();
        let is_stock = executable.identity().release.is_some_and(|release| release.has_stock_code(executable.bytes()));
        let has_false_stamp = executable.has_false_stamp() && !is_stock;
        let mut verdict = Verdict {
            ok: !has_false_stamp,
            has_false_stamp,
            not_checked: self.not_checked.clone(),
            suites: self.suites.iter().map(report).collect(),
            branches: self.branches.clone(),
            ..Verdict::default()
        };
        let (mut harm_batches, mut quest_batches) = (Vec::new(), Vec::new());
        for batch in batches {
            verdict.ok &= batch.is_ok();
            let has_room = verdict.mismatches.len() < MOST_MISMATCHES;
            let mismatch = match batch.found {
                Found::Blow { suite, ways, failure } => {
                    self.count(&mut verdict, suite, batch.cases, &ways);
                    failure.filter(|_| has_room).and_then(|case| self.shrink(*case))
                }
                Found::Harm(mut harm) => {
                    // A wrong blow breaks most other rules too, and is the clearer report. Keep one case for each rule.
                    let is_news = |new: &Mismatch| {
                        verdict.mismatches.iter().all(|old| old.repeat == new.repeat && old.command != new.command)
                    };
                    let mismatch = harm.mismatch.take().filter(|mismatch| has_room && is_news(mismatch));
                    harm_batches.push(harm);
                    mismatch
                }
                Found::Quest(mut quest) => {
                    let mismatch = quest.mismatch.take().filter(|_| has_room);
                    quest_batches.push(quest);
                    mismatch
                }
            };
            if let Some(mismatch) = mismatch.filter(|mismatch| !verdict.mismatches.contains(mismatch)) {
                verdict.mismatches.push(mismatch);
            }
        }
        verdict.ok &= verdict.suites.iter().zip(&self.suites).all(|(ran, suite)| ran.cases == suite.cases());
        if let Some(harm) = &self.harm {
            let (report, is_whole) = harm.report(&harm_batches, &self.branches);
            verdict.harm = report;
            verdict.ok &= is_whole;
        }
        match &self.quest {
            Ok(quest) => {
                let (report, is_whole) = quest.report(&quest_batches);
                verdict.quest = report;
                verdict.ok &= is_whole;
            }
            Err(why) => verdict.quest.not_checked.extend(why.clone()),
        }
        verdict.harm.not_checked.clone_from(&self.harm_not_checked);
        verdict
    }

    fn count(&self, verdict: &mut Verdict, suite: usize, cases: u64, ways: &[u8]) {
        verdict.suites[suite].cases += cases;
        match self.suites[suite].routine {
            Routine::Attack => verdict.attack_cases += cases,
            Routine::Armour => verdict.armour_cases += cases,
            Routine::Step => verdict.step_cases += cases,
        }
        for (branch, ways) in verdict.branches.iter_mut().zip(ways) {
            branch.note(*ways);
        }
    }

    /// Tries a case on the quick interpreter. `false` means that the core must run the case.
    fn agrees_quickly(&self, case: &Case, engine: &mut Engine, quick: &mut Quick, coverage: &mut Coverage<'_>) -> bool {
        let call = |machine: &mut Machine, entry: u32, registers: &Registers| {
            quick.call(machine, entry, registers, |branch, target| coverage.note(branch, target))
        };
        matches!(self.compare(case, engine, call), Compared::Equal)
    }

    fn mismatch(&self, case: &Case, engine: &mut Engine, observer: &mut impl Observer) -> Option<Mismatch> {
        let Compared::Unequal { native, cpu } = self.compare(case, engine, on_the_core(observer)) else {
            return None;
        };
        let (routine, arguments) = match case {
            Case::Attack(attack) => (Routine::Attack, attack.arguments(&self.game)),
            Case::Armour(attack) => (Routine::Armour, self.game.fighter_phrase(&attack.defender)),
            Case::Step(inputs) => (Routine::Step, inputs.to_string()),
        };
        Some(Mismatch {
            repeat: if routine == Routine::Step { Repeat::ExhaustiveProof } else { Repeat::OnTheCpu },
            command: routine.name(),
            arguments,
            native,
            fault: cpu.as_ref().err().copied(),
            cpu: cpu.unwrap_or_default(),
        })
    }

    fn compare<E>(&self, case: &Case, engine: &mut Engine, call: impl Run<E>) -> Compared<E> {
        const KEPT: &str = "a suite is kept only if the copy has its routine and its rules";
        match case {
            Case::Armour(Attack { defender: defender @ Fighter::Champion { index, champion }, .. }) => {
                let native = self.armour_rules.as_ref().expect(KEPT).total(defender);
                let cpu = engine.run_armour(*index, champion, call).expect(KEPT);
                Compared::new(native, cpu, |armour| vec![("armour", Some((*armour).into()))])
            }
            Case::Attack(attack) | Case::Armour(attack) => {
                let native = attack.resolve(self.rules.as_ref().expect(KEPT));
                let cpu = engine.run_attack(attack, call).expect(KEPT);
                Compared::new(native, cpu, Outcome::readings)
            }
            Case::Step(inputs) => {
                let native = inputs.damage(self.rules.as_ref().and_then(Rules::law).expect(KEPT));
                let cpu = engine.run_step(*inputs, call).expect(KEPT);
                Compared::new(native, cpu, |damage| vec![("damage", Some(*damage))])
            }
        }
    }

    /// Resets every field and flag that the mismatch does not need, to shorten the command that reproduces it.
    fn shrink(&self, mut case: Case) -> Option<Mismatch> {
        let mut engine = self.engine.clone();
        let mut attempt = |simplify: &dyn Fn(&mut Attack)| {
            let mut simpler = case;
            if let Case::Attack(attack) | Case::Armour(attack) = &mut simpler {
                simplify(attack);
            }
            if self.mismatch(&simpler, &mut engine, &mut ()).is_some() {
                case = simpler;
            }
        };
        attempt(&|case| case.stance = Stance::default());
        for side in Side::BOTH {
            for field in champion_fields(self.game.edition()) {
                attempt(&|case| {
                    if let Fighter::Champion { index, champion } = case.side(side) {
                        field.set(champion, field.get(&self.game.champions()[usize::from(*index)]));
                    }
                });
            }
        }
        self.mismatch(&case, &mut engine, &mut ())
    }
}

fn batches(suites: &[Suite]) -> Vec<(usize, Range<u64>)> {
    let mut batches = Vec::new();
    for (index, suite) in suites.iter().enumerate() {
        let cases = suite.cases();
        let starts = (0..cases).step_by(BATCH_CASES as usize);
        batches.extend(starts.map(|start| (index, start..cases.min(start + BATCH_CASES))));
    }
    batches
}
