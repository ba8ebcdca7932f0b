//! The copy's own 68000 code, run against the native rules.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::answer::require_within;
use super::{Answer, GameCopy, Job, Result};
use crate::cpu::{Batch, Branch, Fault, HarmReport, Mismatch, Plan, Proof, SuiteReport, Verdict};
use crate::diagnostic::{About, Term};
use crate::edit::InstalledRules;
use crate::game::Unavailable;
use crate::report::proof;

/// The most random cases for each routine.
pub const MAX_CASES: i64 = 1_000_000_000;

/// How much to run. The cases aimed at boundaries always run.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Also cover each rule's whole input space, which takes far longer.
    pub exhaustive: bool,
    /// Random cases for each routine.
    pub cases: u64,
    /// Chooses the random bytes.
    pub seed: u64,
    /// How the command that repeats a mismatch names the copy, quoted for a shell. By default, by its name.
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
    /// How many calls of an installed law alone were compared.
    pub step_cases: u64,
    /// Whether the code is changed, and has a stamp that does not match it. That fails the proof.
    pub has_false_stamp: bool,
    /// The installed rules that the code was held against, if any.
    pub rules: Option<InstalledRules>,
    /// The first few disagreements.
    pub mismatches: Vec<Disagreement>,
    /// Why a routine could not be checked at all.
    pub not_checked: Vec<String>,
    /// What was covered.
    pub suites: Vec<SuiteReport>,
    /// The conditional branches of the routines that were checked.
    pub branches: Vec<Branch>,
    /// The rest of combat: turns, wounds, arrows, spells and levels.
    pub harm: HarmReport,
    /// The seed of the random bytes.
    pub seed: u64,
    /// What must be said beside the verdict.
    pub caveat: Option<&'static str>,
}

/// A case on which the copy's code and the native rules differ.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Disagreement {
    /// The command line that repeats it.
    pub command: String,
    /// The inputs, cut down to the fields that cause it.
    pub arguments: String,
    /// What the native rules give.
    pub native: IndexMap<&'static str, Option<u16>>,
    /// What the copy's code gives; empty after a fault.
    pub cpu: IndexMap<&'static str, Option<u16>>,
    /// Why the copy's code did not return.
    pub fault: Option<Fault>,
}

/// A proof in progress. Its answer is no if any case disagrees.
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

    /// Sums up the batches so far, and forgets them.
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
            seed: request.seed,
            caveat: proof::caveat(copy.game()),
        };
        Ok(Answer::new(result, text).yes_if(verdict.ok))
    }
}
