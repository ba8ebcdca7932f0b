//! A law and fixes that a request installs.

use super::changes::Changes;
use super::read::{FixEdits, choose_law};
use super::request::RuleEdit;
use super::run_state::Run;
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, message};
use crate::game::Game;
use crate::game::numbers::most_raw_damage;
use crate::game::rule_mod::{Part, law_domain};
use crate::law_choice::unused_parameter_warning;
use crate::text::Mistake;

impl Run<'_> {
    pub fn apply_rules(&mut self, edit: &RuleEdit) -> Fallible<()> {
        let copy = self.draft.original().clone();
        let name = copy.name();
        let game = self.draft.editable_game().about(edit.option())?;
        game.patch_space().about(name)?;
        let mut rules = game.rule_mod().clone();

        let scale = edit.scale()?;
        let domain = law_domain(most_raw_damage(game.edition()), scale.unwrap_or_default());
        let definitions = &mut self.definitions;
        if !copy.read_laws(edit.rules.as_ref(), &edit.define, Some(&domain), definitions)?.is_empty() {
            let cause = "only the laws that this file defines are used; its settings for `door` cannot be installed";
            self.warnings.push(Diagnostic::warning(Code::Partial, cause).about(Term::Rules));
        }
        let earlier_scale = rules.law.as_ref().map(|law| law.scale).unwrap_or_default();
        rules.law = choose_law(&rules, edit.law.as_deref(), scale, definitions).about(edit.option())?;
        if let Some(law) = rules.law.as_ref().filter(|law| scale.is_none() && law.scale != earlier_scale) {
            let cause = format!("the armour scale goes from {earlier_scale} back to {}", law.scale);
            let help = message!["to keep it, add ", Term::ArmourScale];
            self.warnings.push(Diagnostic::warning(Code::EditNotAsWritten, cause).with_help(help).about(Term::Law));
        }

        let mut fixes = FixEdits::default();
        for (names, option, is_fixed) in [(&edit.fix, Term::Fix, true), (&edit.unfix, Term::Unfix, false)] {
            names.iter().try_for_each(|name| fixes.add(name, is_fixed)).about(option)?;
        }
        self.notes.outcomes.extend(fixes.apply_to(&mut rules, game.edition()));
        let changes = Changes { rules: Some((rules, 0..0)), ..Changes::default() };
        self.apply_changes(changes).map_err(Mistake::without_place).about(name)
    }

    /// Rejects a binary patch that overwrites the rules installed in `before` and leaves unrecognised code.
    pub fn require_intact_rules(&self, before: &Game) -> Fallible<()> {
        let patched = self.draft.bytes();
        let as_edits =
            message!["apply the patch to a stock game; ", Term::DiffAsEdits, " then gives its rules as edits"];
        let is_overwritten = |part: &Part| patched.get(part.place()) != Some(&part.bytes[..]);
        let has_known_code = self.draft.game().is_ok_and(|game| game.identity().has_known_code());
        if !has_known_code && before.installed().parts.iter().any(is_overwritten) {
            let cause = "this patch overwrites the installed rules, and two patches with code cannot be stacked";
            return Err(Diagnostic::error(Code::Conflict, cause, as_edits));
        }
        Ok(())
    }

    /// Warns if laws were defined but none of them was installed, and of parameters that no law uses.
    pub fn warn_of_unused_laws(&mut self) {
        self.warnings.extend(self.definitions.unused_parameters().map(unused_parameter_warning));
        let Some(first) = self.definitions.iter().next() else { return };
        let installed = self.draft.game().ok().and_then(|game| game.rule_mod().law.as_ref());
        if installed.is_none_or(|law| self.definitions.iter().all(|defined| *defined != law.definition)) {
            let cause = format!("the law {} is defined but not installed", first.name);
            let help = message!["name it with ", Term::Law, ", or as `law` under `[rules]` in a file of edits"];
            self.warnings.push(Diagnostic::warning(Code::EditNotAsWritten, cause).with_help(help));
        }
    }
}
