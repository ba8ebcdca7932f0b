//! What a proof found.

use serde::Serialize;

use super::{Branch, Fault, Outcome, Plan};
use crate::command_line;
use crate::text::list_with;

/// The result of running a copy's code against the native rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether every case ran and agreed, and the stamp, if any, matches the code.
    pub ok: bool,
    /// How many armour calls were compared.
    pub armour_cases: u64,
    /// How many attacks were compared.
    pub attack_cases: u64,
    /// How many calls of the armour step alone were compared. There are none unless a law is installed.
    pub step_cases: u64,
    /// The first few disagreements, each reduced to the fields that cause it.
    pub mismatches: Vec<Mismatch>,
    /// Why a routine could not be checked at all.
    pub not_checked: Vec<String>,
    /// What each suite covered.
    pub suites: Vec<SuiteReport>,
    /// The conditional branches of the routines that were checked.
    pub branches: Vec<Branch>,
    /// Whether the code is modified and does not match its stamp. If so, the proof fails even when every case agrees.
    pub has_false_stamp: bool,
    /// The rest of combat: turns, wounds, arrows, spells and levels.
    pub harm: HarmReport,
    /// The quest: steps, doors, switches, pads and sockets.
    pub quest: QuestReport,
}

impl Verdict {
    /// The result in a sentence or two.
    pub fn summary(&self) -> String {
        let counts =
            [(self.attack_cases, "attacks"), (self.armour_cases, "armour calls"), (self.step_cases, "armour steps")];
        let ran: Vec<String> =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")).collect();
        let covered = self.branches.iter().filter(|branch| branch.is_covered()).count();
        let branches = format!("{covered} of {} conditional branches were taken both ways", self.branches.len());
        if self.ok {
            format!("The copy's code agrees with the native rules on {}; {branches}.", list_with("and", &ran))
                + &self.harm_summary()
                + &self.quest_summary()
        } else if self.has_false_stamp {
            let stock = if self.mismatches.is_empty() { "" } else { ", and does not agree with the stock rules" };
            format!("The copy's code does not match its stamp{stock}.")
        } else if self.mismatches.is_empty() {
            "The proof did not run all of its cases.".to_owned()
        } else {
            "The copy's code does not agree with the native rules.".to_owned()
        }
    }

    fn quest_summary(&self) -> String {
        let QuestReport { rules, branches, .. } = &self.quest;
        match rules.iter().map(|rule| rule.cases).sum::<u64>() {
            0 => String::new(),
            cases => format!(
                " It agrees on {cases} steps and clicks of the quest too, which took {} of {} branches both ways.",
                branches.iter().filter(|branch| branch.is_covered()).count(),
                branches.len()
            ),
        }
    }

    fn harm_summary(&self) -> String {
        let HarmReport { rules, branches, .. } = &self.harm;
        let cases = self.harm.cases();
        if cases == 0 {
            return String::new();
        }
        format!(
            " It also agrees on {cases} cases of {} other combat rules; those cases reached {} more branches, of which {} were taken both ways.",
            rules.len(),
            branches.len(),
            branches.iter().filter(|branch| branch.is_covered()).count()
        )
    }
}

/// One family of cases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SuiteReport {
    /// `attack`, `armour`, or `step` for the armour step alone.
    pub routine: &'static str,
    /// The rule that the suite tests.
    pub name: &'static str,
    /// Every combination of these values runs, with all other bytes seeded.
    pub covers: String,
    /// How many of the suite's cases ran. A batch stops at its first mismatch.
    pub cases: u64,
}

/// Named results, in a fixed order; `None` where there is none, as for a miss's quality.
pub type Readings = Vec<(&'static str, Option<u16>)>;

/// A case on which the two engines disagree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mismatch {
    /// The command that reproduces the mismatch: `attack` or `armour`. Otherwise `step` for the armour step alone, or
    /// the name of a rule of the rest of combat or of the quest.
    pub command: &'static str,
    /// The inputs, as that command takes them after its `COPY`.
    pub arguments: String,
    /// What the native rules give.
    #[serde(serialize_with = "as_map")]
    pub native: Readings,
    /// What the copy's code gives; empty after a fault.
    #[serde(serialize_with = "as_map")]
    pub cpu: Readings,
    /// Why the copy's code did not return.
    pub fault: Option<Fault>,
    #[serde(skip)]
    pub(super) repeat: Repeat,
}

/// How to reproduce a mismatch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Repeat {
    /// Run the mismatch's own command on the copy's code.
    OnTheCpu,
    ExhaustiveProof,
    Proof(Plan),
}

impl Mismatch {
    /// The command line that reproduces the mismatch. `copy` is quoted for a shell.
    pub(crate) fn repeat(&self, copy: &str) -> String {
        match self.repeat {
            Repeat::OnTheCpu => command_line::on_the_cpu(self.command, copy, &self.arguments),
            Repeat::ExhaustiveProof => command_line::exhaustive_proof(copy),
            Repeat::Proof(plan) => command_line::proof(copy, plan.seed, plan.random_cases, plan.exhaustive),
        }
    }
}

fn as_map<S: serde::Serializer>(readings: &Readings, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(readings.iter().copied())
}

impl Outcome {
    /// The outcome's values, by name.
    pub fn readings(&self) -> Readings {
        vec![
            ("attack_score", Some(self.attack_score)),
            ("defence_score", Some(self.defence_score)),
            ("armour", Some(self.armour.into())),
            ("quality", self.quality),
            ("damage", Some(self.damage)),
            ("rng_after", Some(self.rng_after.into())),
            ("attacker_vitality", self.attacker_vitality.map(u16::from)),
            ("defender_vitality", self.defender_vitality.map(u16::from)),
        ]
    }
}

/// A proof's results for the rest of combat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HarmReport {
    /// A report for each rule that was checked.
    pub rules: Vec<RuleReport>,
    /// The conditional branches that the cases reached, excluding those of the blow itself.
    pub branches: Vec<Branch>,
    /// Which rules were not checked, and why.
    pub not_checked: Vec<String>,
}

impl HarmReport {
    /// How many cases ran in all.
    pub(crate) fn cases(&self) -> u64 {
        self.rules.iter().map(|rule| rule.cases).sum()
    }
}

/// A proof's results for the quest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct QuestReport {
    /// A report for steps, for doors, for sockets, and for each action. An action's `name` is `switch` or `trigger`, and
    /// its `covers` is the action's name.
    pub rules: Vec<RuleReport>,
    /// The conditional branches that the cases reached.
    pub branches: Vec<Branch>,
    /// Why the quest was not checked, if it was not.
    pub not_checked: Vec<String>,
}

/// One rule's suite.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RuleReport {
    /// The rule's name.
    pub name: &'static str,
    /// What the rule's cases cover.
    pub covers: &'static str,
    /// How many cases ran.
    pub cases: u64,
    /// How many conditional branches the cases reached.
    pub branches: usize,
    /// How many of the branches reached went both ways.
    pub both_ways: usize,
}
