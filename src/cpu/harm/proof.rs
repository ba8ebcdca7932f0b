//! Runs each rule's cases on both engines, and counts the branches that they reach.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::readings::differences;
use super::rule::Rule;
use super::scene_builder::SceneBuilder;
use super::stage::Stage;
use crate::classic::Rules;
use crate::classic::harm::{Call, HarmRules, Play, Returned, Scene};
use crate::cpu::branches::Turns;
use crate::cpu::engine::{Run, on_the_core};
use crate::cpu::machine::{Machine, Registers};
use crate::cpu::plan::CORE_SAMPLE_INTERVAL;
use crate::cpu::quick::Quick;
use crate::cpu::verdict::Repeat;
use crate::cpu::{Branch, HarmReport, Mismatch, Plan, Readings, RuleReport};
use crate::game::{Game, Unavailable};
use crate::seed::SplitMix;

/// Each rule gets one case per this many random blow cases. The next constant is the rule cases per whole fight.
const BLOWS_FOR_EACH_CASE: u64 = 50;
const CASES_FOR_EACH_FIGHT: u64 = 30;
/// An exhaustive proof multiplies the number of cases by this factor.
const EXHAUSTIVE_FACTOR: u64 = 20;
const BATCH_CASES: u64 = 600;
const BATCH_FIGHTS: u64 = 20;

#[derive(Debug)]
pub struct HarmProof {
    stage: Stage,
    blows: Rules,
    rules: HarmRules,
    plan: Plan,
    checked: Vec<Rule>,
    batches: Vec<(Rule, Range<u64>)>,
}

#[derive(Clone, Debug)]
pub struct HarmBatch {
    rule: Rule,
    pub cases: u64,
    pub cases_on_the_core: u64,
    turns: Turns,
    pub mismatch: Option<Mismatch>,
}

/// A case, with its result under the native rules.
struct Case {
    before: Scene,
    call: Call,
    after: Scene,
    returned: Returned,
}

impl HarmProof {
    /// Prepares the proof. Also returns the names of the rules that cannot be checked, grouped by reason.
    pub fn new(game: &Game, plan: Plan) -> (Option<Self>, Vec<(Vec<&'static str>, Unavailable)>) {
        let parts = HarmRules::of(game).and_then(|rules| Ok((rules, Rules::of_own_code(game)?, Stage::load(game)?)));
        let (rules, blows, stage) = match parts {
            Ok(parts) => parts,
            Err(why) => return (None, vec![(Vec::new(), why)]),
        };
        let mut checked = Vec::new();
        let mut unchecked: Vec<(Vec<&str>, Unavailable)> = Vec::new();
        for rule in Rule::all() {
            let Some(why) = stage.lacks(rule).map(|item| game.lacks(item)) else {
                checked.push(rule);
                continue;
            };
            match unchecked.iter_mut().find(|(_, other)| *other == why) {
                Some((names, _)) => names.push(rule.name()),
                None => unchecked.push((vec![rule.name()], why)),
            }
        }
        let batches = checked.iter().flat_map(|rule| batches(*rule, &plan)).collect();
        (Some(Self { stage, blows, rules, plan, checked, batches }), unchecked)
    }

    pub fn batches(&self) -> usize {
        self.batches.len()
    }

    pub fn cases_in(&self, batch: usize) -> u64 {
        let (_, numbers) = &self.batches[batch];
        numbers.end - numbers.start
    }

    /// Runs one batch, up to its first mismatch.
    pub fn run(&self, batch: usize) -> HarmBatch {
        let (rule, numbers) = self.batches[batch].clone();
        let mut stage = self.stage.clone();
        let mut quick = Quick::default();
        let mut seen = BranchTargetCache::new(&stage.machine);
        let mut found = HarmBatch { rule, cases: 0, cases_on_the_core: 0, turns: Turns::default(), mismatch: None };
        for number in numbers {
            let case = self.case(rule, number);
            found.cases += 1;
            let quickly = |machine: &mut Machine, entry: u32, registers: &Registers| {
                quick.call(machine, entry, registers, |branch, target| seen.note(branch, target, &mut found.turns))
            };
            if !number.is_multiple_of(CORE_SAMPLE_INTERVAL)
                && case.play(&mut stage, quickly).is_ok_and(|ran| case.agrees(&ran))
            {
                continue;
            }
            found.cases_on_the_core += 1;
            let (readings, fault) = match case.play(&mut stage, on_the_core(&mut found.turns)) {
                Ok(ran) if case.agrees(&ran) => continue,
                Ok((scene, returned)) => {
                    (differences([(&case.after, case.returned), (&scene, returned)], self.rules.edition), None)
                }
                Err(fault) => (<[Readings; 2]>::default(), Some(fault)),
            };
            let [native, cpu] = readings;
            let arguments = format!("case {number} of seed {}", self.plan.seed);
            let repeat = Repeat::Proof(self.plan);
            found.mismatch = Some(Mismatch { command: rule.name(), arguments, native, cpu, fault, repeat });
            break;
        }
        found
    }

    /// Generates a case. Even-numbered cases have realistic values. A case that does anything not modelled is redrawn.
    fn case(&self, rule: Rule, number: u64) -> Case {
        let mut random = SplitMix::derive(&[self.plan.seed, rule as u64, number]);
        loop {
            let mut scenery =
                SceneBuilder::new(&mut random, &self.rules, number.is_multiple_of(2) || rule == Rule::Fight);
            let mut call = scenery.case(rule);
            let before = scenery.scene;
            if let Call::Ticks { limit } = &mut call {
                *limit = self.modelled_ticks(before.clone(), *limit);
            }
            let mut after = before.clone();
            let mut blows = &self.blows;
            let mut play = Play::new(&self.rules, &mut blows, &mut after);
            let returned = play.call(call);
            if !play.hit_unmodelled_rule && call != (Call::Ticks { limit: 0 }) {
                return Case { before, call, after, returned };
            }
        }
    }

    /// The number of ticks to compare: a fight is compared up to the first spell that wych does not model.
    fn modelled_ticks(&self, mut scene: Scene, limit: u16) -> u16 {
        let mut blows = &self.blows;
        let mut play = Play::new(&self.rules, &mut blows, &mut scene);
        let leaves = |_: &u16| {
            play.call(Call::Ticks { limit: 1 });
            play.hit_unmodelled_rule
        };
        (0..limit).find(leaves).unwrap_or(limit)
    }

    /// Combines the batches, excluding the branches in `blow`, which count with the blow. Also returns whether every
    /// case ran.
    pub fn report(&self, batches: &[HarmBatch], blow: &[Branch]) -> (HarmReport, bool) {
        let mut report = HarmReport::default();
        let mut all = BTreeMap::<u32, Branch>::new();
        let mut is_whole = true;
        for rule in &self.checked {
            let own = || batches.iter().filter(|batch| batch.rule == *rule);
            let turns: BTreeSet<(u32, u32)> = own().flat_map(|batch| batch.turns.iter()).collect();
            let mut reached = BTreeMap::<u32, Branch>::new();
            for (address, target) in
                turns.into_iter().filter(|(address, _)| blow.iter().all(|known| known.address != *address))
            {
                let Some(branch) = Branch::at(self.stage.machine.bus.ram(), &self.stage.layout, address, rule.name())
                else {
                    continue;
                };
                all.entry(address).or_insert_with(|| branch.clone()).note_target(target);
                reached.entry(address).or_insert(branch).note_target(target);
            }
            let ran = own().map(|batch| batch.cases).sum();
            is_whole &= ran == cases(*rule, &self.plan);
            report.rules.push(RuleReport {
                name: rule.name(),
                covers: rule.covers(),
                cases: ran,
                branches: reached.len(),
                both_ways: reached.values().filter(|branch| branch.is_covered()).count(),
            });
        }
        report.branches = all.into_values().collect();
        (report, is_whole)
    }
}

impl Case {
    fn play<E>(&self, stage: &mut Stage, run: impl Run<E>) -> Result<(Scene, Returned), E> {
        let mut scene = self.before.clone();
        let returned = stage.play(&mut scene, self.call, run)?;
        if matches!(self.call, Call::Ticks { .. }) {
            // An arrow shot after the last foe has died keeps flying, and flight is not modelled.
            scene.monsters.retain(|monster| !monster.is_projectile());
        }
        Ok((scene, returned))
    }

    fn agrees(&self, (scene, returned): &(Scene, Returned)) -> bool {
        *scene == self.after && *returned == self.returned
    }
}

/// A cache of each branch's recent targets, which saves millions of set look-ups for branches that repeat themselves.
struct BranchTargetCache(Vec<[u32; 2]>);

impl BranchTargetCache {
    fn new(machine: &Machine) -> Self {
        Self(vec![[0; 2]; machine.code().end as usize / 2 + 1])
    }

    #[inline]
    fn note(&mut self, address: u32, target: u32, turns: &mut Turns) {
        let targets = &mut self.0[address as usize / 2];
        if !targets.contains(&target) {
            *targets = [target, targets[0]];
            turns.note(address, target);
        }
    }
}

fn cases(rule: Rule, plan: &Plan) -> u64 {
    let cases = plan.random_cases.div_ceil(BLOWS_FOR_EACH_CASE) * if plan.exhaustive { EXHAUSTIVE_FACTOR } else { 1 };
    if rule == Rule::Fight { cases.div_ceil(CASES_FOR_EACH_FIGHT) } else { cases }
}

fn batches(rule: Rule, plan: &Plan) -> impl Iterator<Item = (Rule, Range<u64>)> + use<> {
    let cases = cases(rule, plan);
    let size = if rule == Rule::Fight { BATCH_FIGHTS } else { BATCH_CASES };
    (0..cases).step_by(size as usize).map(move |start| (rule, start..cases.min(start + size)))
}
