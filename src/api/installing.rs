//! A law and fixes that a request installs, and the proof that comes before they are written.

use serde::{Deserialize, Serialize};

use super::answer::{Step, Warnings};
use super::edits::Edited;
use super::mapping::{asks_for_fit, cannot_fit};
use super::{File, GameCopy};
use crate::cpu::{self, Line, Plan, Proof, StepCycles};
use crate::diagnostic::{About, Code, Diagnostic, Term, message};
use crate::edit::{FixEdits, InstalledRules, choose_law};
use crate::game::Game;
use crate::game::numbers::most_raw_damage;
use crate::game::rule_mod::{Fix, Part, law_domain};
use crate::law::Scale;
use crate::report::{Document, installation};

/// Beside the cases that are aimed at boundaries, and at every raw damage and armour.
const RANDOM_CASES: u64 = 10_000;

/// A change of the copy's law and fixes. What it leaves out stays as it is.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RuleEdit {
    /// The law to install: `hybrid`, or one that is defined. `classic` takes the law out.
    pub law: Option<String>,
    /// Its armour scale, as an exact decimal; 1 by default. Without `law`, it is for the law that is installed.
    pub armour_scale: Option<String>,
    /// Laws of the user's own, each as `NAME = FORMULA`.
    pub define: Vec<String>,
    /// A rules file that defines more.
    pub rules: Option<File>,
    /// Bugs to mend, by their headings in `docs/quirks.md`, or `all`.
    pub fix: Vec<String>,
    /// Bugs to bring back.
    pub unfix: Vec<String>,
}

/// The rules that the edits have installed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Installation {
    /// What they are.
    pub rules: InstalledRules,
    /// Whether their code agrees with the native rules. If not, no file is made, even by force.
    pub is_proved: bool,
    /// How many cases were compared.
    pub cases: u64,
    /// What the law's code costs, if there is a law.
    pub cycles: Option<StepCycles>,
    /// All that was written for them.
    pub listing: Vec<Line>,
}

impl RuleEdit {
    /// The bugs that can be mended.
    pub fn bugs() -> Vec<&'static str> {
        Fix::ALL.map(Fix::name).into()
    }

    /// The option that messages name for the edit as a whole.
    pub(super) fn option(&self) -> Term {
        match self {
            Self { law: Some(_), .. } => Term::Law,
            Self { armour_scale: Some(_), .. } => Term::ArmourScale,
            _ if !self.fix.is_empty() => Term::Fix,
            _ if !self.unfix.is_empty() => Term::Unfix,
            _ => Term::Define,
        }
    }

    fn scale(&self) -> Step<Option<Scale>> {
        let Some(text) = &self.armour_scale else { return Ok(None) };
        if asks_for_fit(text) {
            return Err(cannot_fit("a patch")).about(Term::ArmourScale);
        }
        text.parse().map(Some).about(Term::ArmourScale)
    }
}

impl Edited {
    pub(super) fn apply_rules(&mut self, edit: &RuleEdit, warnings: &mut Warnings) -> Step<()> {
        let name = self.copy.name();
        let game = self.bench.editable_game().about(edit.option())?;
        game.room().about(name)?;
        let mut rules = game.rule_mod().clone();

        let scale = edit.scale()?;
        let domain = law_domain(most_raw_damage(game.edition()), scale.unwrap_or_default());
        let definitions = &mut self.bench.definitions;
        if !self.copy.read_laws(edit.rules.as_ref(), &edit.define, &domain, definitions)?.is_empty() {
            let cause = "only its laws are used, since the law door cannot be installed";
            warnings.push(Diagnostic::warning(Code::Partial, cause).about(Term::Rules));
        }
        let earlier_scale = rules.law.as_ref().map(|law| law.scale).unwrap_or_default();
        rules.law = choose_law(&rules, edit.law.as_deref(), scale, definitions).about(edit.option())?;
        if let Some(law) = rules.law.as_ref().filter(|law| scale.is_none() && law.scale != earlier_scale) {
            let cause = format!("the armour scale goes from {earlier_scale} back to {}", law.scale);
            let help = message!["to keep it, add ", Term::ArmourScale];
            warnings.push(Diagnostic::warning(Code::EditNotAsWritten, cause).with_help(help).about(Term::Law));
        }

        let mut fixes = FixEdits::default();
        for (names, option, is_mended) in [(&edit.fix, Term::Fix, true), (&edit.unfix, Term::Unfix, false)] {
            names.iter().try_for_each(|name| fixes.add(name, is_mended)).about(option)?;
        }
        self.bench.remarks.extend(fixes.apply_to(&mut rules, self.copy.game.edition()));
        self.bench.install(rules).about(name)
    }

    /// Refuses a binary patch whose rules, or those of the game `before` it, have come out as broken code.
    pub(super) fn require_sound_rules(&self, before: &Game) -> Step<()> {
        let patched = self.bench.bytes();
        let as_edits =
            message!["apply it to its own stock game; ", Term::DiffAsEdits, " then gives its rules as edits"];
        let is_overwritten = |part: &Part| patched.get(part.place()) != Some(&part.bytes[..]);
        let has_known_code = self.bench.game().is_ok_and(|game| game.identity().has_known_code());
        if !has_known_code && before.installed().parts.iter().any(is_overwritten) {
            let cause = "it writes over the rules that are installed, and two patches with code cannot be stacked";
            return Err(Diagnostic::error(Code::Conflict, cause, as_edits));
        }
        Ok(())
    }

    /// To define a law does not install it.
    pub(super) fn warn_of_unused_laws(&self, warnings: &mut Warnings) {
        let Some(first) = self.bench.definitions.iter().next() else { return };
        let installed = self.bench.game().ok().and_then(|game| game.rule_mod().law.as_ref());
        if installed.is_none_or(|law| self.bench.definitions.iter().all(|defined| *defined != law.definition)) {
            let cause = format!("to define the law {} does not install it", first.name);
            let help = message!["name it with ", Term::Law, ", or as `law` under `[rules]` in a file of edits"];
            warnings.push(Diagnostic::warning(Code::EditNotAsWritten, cause).with_help(help));
        }
    }
}

impl GameCopy {
    /// Runs the rules that are new in `edited` against the native ones, and adds to `text` what came of that.
    pub(super) fn prove_new_rules(
        &self,
        edited: &Game,
        is_listed: bool,
        text: &mut Document,
        warnings: &mut Warnings,
    ) -> Step<Option<Installation>> {
        let is_new = edited.installed().rules != self.game.installed().rules;
        let Some(rules) = InstalledRules::of(edited).filter(|_| is_new) else { return Ok(None) };
        if let Some(law) = &edited.rule_mod().law {
            warnings.extend(law.definition.rounding_warning(&law.domain(edited.edition())));
        }
        let has_wound_code = edited.identity().room().is_some_and(|room| room.member_wound.is_some());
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
