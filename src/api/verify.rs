//! The copy's own 68000 code, run against the native rules.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Answer, GameCopy, Job, Result};
use crate::cpu::{Batch, Branch, Fault, HarmReport, Mismatch, Plan, Proof, QuestReport, SuiteReport, Verdict};
use crate::diagnostic::{About, Term};
use crate::edit::InstalledRules;
use crate::game::Unavailable;
use crate::report::proof;
use crate::text::require_within;

/// The maximum number of random cases for each routine.
pub const MAX_CASES: i64 = 1_000_000_000;

/// How much to run. The cases aimed at boundaries always run.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Also cover each rule's whole input space, which takes far longer.
    pub exhaustive: bool,
    /// The number of random cases for each routine.
    pub cases: u64,
    /// The seed of the random bytes.
    pub seed: u64,
    /// The shell-quoted arguments that name the copy in a command to repeat a mismatch. By default, the copy's name.
    pub copy_arguments: Option<String>,
}

impl Default for Request {
    fn default() -> Self {
        let plan = Plan::default();
        Self { exhaustive: plan.exhaustive, cases: plan.random_cases, seed: plan.seed, copy_arguments: None }
    }
}

/// What a proof found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verified {
    /// Whether every case ran, and agreed.
    pub ok: bool,
    /// How many armour calls were compared.
    pub armour_cases: u64,
    /// How many attacks were compared.
    pub attack_cases: u64,
    /// How many direct calls of an installed law's code were compared.
    pub step_cases: u64,
    /// Whether the code is changed, and has a stamp that does not match it. That fails the proof.
    pub has_false_stamp: bool,
    /// The installed rules that the code was compared with, if any.
    pub rules: Option<InstalledRules>,
    /// The first few disagreements.
    pub mismatches: Vec<Disagreement>,
    /// Why a routine could not be checked at all.
    pub not_checked: Vec<String>,
    /// A report on each suite of cases.
    pub suites: Vec<SuiteReport>,
    /// The conditional branches of the routines that were checked.
    pub branches: Vec<Branch>,
    /// The report on the rest of combat: turns, wounds, arrows, spells and levels.
    pub harm: HarmReport,
    /// The report on the quest: steps, doors, switches, pads and sockets.
    pub quest: QuestReport,
    /// The seed of the random bytes.
    pub seed: u64,
    /// A caveat to show with the verdict.
    pub caveat: Option<&'static str>,
}

/// A case on which the copy's code and the native rules differ.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Disagreement {
    /// The command line that reproduces the case.
    pub command: String,
    /// The inputs, cut down to the fields that cause the disagreement.
    pub arguments: String,
    /// What the native rules give.
    pub native: IndexMap<&'static str, Option<u16>>,
    /// What the copy's code gives; empty after a fault.
    pub cpu: IndexMap<&'static str, Option<u16>>,
    /// Why the copy's code did not return.
    pub fault: Option<Fault>,
}

/// A proof in progress. `is_yes` is false if any case disagrees.
#[derive(Debug)]
pub struct Verification {
    copy: GameCopy,
    request: Request,
    proof: Proof<'static>,
    done: Vec<Batch>,
}

impl GameCopy {
    /// Prepares a proof.
    pub fn verify(&self, request: &Request) -> Result<Verification> {
        require_within(Term::Cases, request.cases, 0..=MAX_CASES)?;
        Ok(Verification::new(self, request).about(self.name())?)
    }
}

impl Verification {
    pub(super) fn new(copy: &GameCopy, request: &Request) -> std::result::Result<Self, Unavailable> {
        let plan = Plan { seed: request.seed, random_cases: request.cases, exhaustive: request.exhaustive, harm: true };
        let proof = Proof::prepare(Cow::Owned(copy.game().clone()), plan, copy.wording)?;
        Ok(Self { copy: copy.clone(), request: request.clone(), proof, done: Vec::new() })
    }

    /// Combines the batches so far into a verdict, and discards them.
    pub(super) fn take_verdict(&mut self) -> Verdict {
        self.proof.verdict(self.done.drain(..))
    }
}

impl Job for Verification {
    type Batch = Batch;
    type Output = Verified;

    fn batches(&self) -> u64 {
        self.proof.batches().len() as u64
    }

    fn size(&self) -> u64 {
        self.proof.cases()
    }

    fn size_of(&self, batch: u64) -> u64 {
        self.proof.cases_in(batch as usize)
    }

    fn run(&self, batch: u64) -> Batch {
        self.proof.run_batch(batch as usize)
    }

    fn add(&mut self, batch: Batch) {
        if batch.number == self.done.len() {
            self.done.push(batch);
        }
    }

    fn finish(mut self) -> Result<Answer<Verified>> {
        let verdict = self.take_verdict();
        let Self { copy, request, .. } = self;
        let copy_arguments = copy.copy_arguments(request.copy_arguments.as_deref());
        let text = proof::verdict(copy.game(), copy.name(), &copy_arguments, &verdict, request.exhaustive);
        let disagreement = |mismatch: Mismatch| Disagreement {
            command: mismatch.repeat(&copy_arguments),
            arguments: mismatch.arguments,
            native: mismatch.native.into_iter().collect(),
            cpu: mismatch.cpu.into_iter().collect(),
            fault: mismatch.fault,
        };
        let result = Verified {
            ok: verdict.ok,
            armour_cases: verdict.armour_cases,
            attack_cases: verdict.attack_cases,
            has_false_stamp: verdict.has_false_stamp,
            step_cases: verdict.step_cases,
            rules: InstalledRules::of(copy.game.executable()),
            mismatches: verdict.mismatches.into_iter().map(disagreement).collect(),
            not_checked: verdict.not_checked,
            suites: verdict.suites,
            branches: verdict.branches,
            harm: verdict.harm,
            quest: verdict.quest,
            seed: request.seed,
            caveat: proof::caveat(copy.game()),
        };
        Ok(Answer::new(result, text).yes_if(verdict.ok))
    }
}
