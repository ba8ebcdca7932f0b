//! Proves a new law and new bug fixes before they are written.

use serde::Serialize;

use super::GameCopy;
use crate::cpu::{self, Line, Plan, Proof, StepCycles};
use crate::diagnostic::{About, Fallible, Warnings};
use crate::diff::InstalledRules;
use crate::game::Game;
use crate::game::rule_mod::Fix;
use crate::report::{Document, installation};

/// Random cases to run, on top of the cases that cover boundaries and every raw damage and armour.
const RANDOM_CASES: u64 = 10_000;

/// The rules that the edits have installed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Installation {
    /// The installed rules.
    pub rules: InstalledRules,
    /// Whether the installed code agrees with the native rules. If not, no file is made, even with `force`.
    pub is_proved: bool,
    /// How many cases were compared.
    pub cases: u64,
    /// The cost of the law's code in CPU cycles, if there is a law.
    pub cycles: Option<StepCycles>,
    /// A listing of everything that was written to install the rules.
    pub listing: Vec<Line>,
}

impl GameCopy {
    /// Proves the rules that are new in `edited` against the native ones, and adds the outcome to `text`.
    pub(super) fn prove_new_rules(
        &self,
        edited: &Game,
        is_listed: bool,
        text: &mut Document,
        warnings: &mut Warnings,
    ) -> Fallible<Option<Installation>> {
        let is_new = edited.installed().rules != self.game.installed().rules;
        let Some(rules) = InstalledRules::of(edited).filter(|_| is_new) else { return Ok(None) };
        if let Some(law) = &edited.rule_mod().law {
            warnings.extend(law.definition.rounding_warning(&law.domain(edited.edition())));
        }
        let has_wound_code = edited.identity().patch_space().is_some_and(|space| space.member_wound.is_some());
        let fixes_wounds = edited.rule_mod().fixes.has(Fix::LowByteOfDamage);
        let plan = Plan { random_cases: RANDOM_CASES, harm: fixes_wounds && has_wound_code, ..Plan::default() };
        let verdict = Proof::new(edited, plan).about(self.name())?.run();
        let cycles = cpu::step_cycles(edited);
        let listing = cpu::listing(edited);
        if is_listed {
            text.add(installation::listing(&listing));
        }
        installation::add_proof(text, &rules, cycles, &verdict);
        if fixes_wounds && !has_wound_code {
            text.add(installation::uncalled_fix());
        }
        let cases = verdict.attack_cases + verdict.armour_cases + verdict.step_cases + verdict.harm.cases();
        Ok(Some(Installation { rules, is_proved: verdict.ok, cases, cycles, listing }))
    }
}
