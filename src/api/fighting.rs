//! What one fight and a whole campaign share: their rules, their laws and their referee.

use super::GameCopy;
use super::answer::{Step, Warnings, require_within};
use super::laws::{Chosen, Wanted};
use crate::analysis::Fitting;
use crate::classic::Rules;
use crate::classic::harm::HarmRules;
use crate::diagnostic::{About, Code, Diagnostic, Term, message};
use crate::fight::{DEFAULT_TICKS, Referee};
use crate::law::{DiceKind, Law, Mapping};
use crate::text::{Mistake, fold};

/// The most ticks that one fight is given.
pub const MAX_TICKS: i64 = 1_000_000;

/// A copy's rules, for the game's own fights.
#[derive(Clone, Debug)]
pub(super) struct Rulebook {
    pub blows: Rules,
    pub harm: HarmRules,
    pub most_ticks: u32,
}

impl Rulebook {
    pub fn referee<'a>(&'a self, law: &'a Law, mapping: &'a Mapping) -> Referee<'a> {
        let blows = law.blows(&self.blows, mapping);
        Referee { rules: &self.harm, blows, core: None, most_ticks: self.most_ticks, events: None }
    }
}

impl GameCopy {
    pub(super) fn rulebook(&self, ticks: Option<u32>) -> Step<Rulebook> {
        let most_ticks = ticks.unwrap_or(DEFAULT_TICKS);
        require_within(Term::Ticks, most_ticks.into(), 0..=MAX_TICKS)?;
        Ok(Rulebook { blows: self.rules()?, harm: HarmRules::of(&self.game).about(self.name())?, most_ticks })
    }

    /// Only a law that keeps the game's blow can stand in its fights. Any other is left out, unless it is named.
    pub(super) fn fighting_laws(
        &self,
        wanted: &Wanted<'_>,
        warnings: &mut Warnings,
        add_matchups: impl FnOnce(&mut Fitting) -> Result<(), Mistake>,
    ) -> Step<Chosen> {
        if wanted.mapping.dice == Some(DiceKind::Ideal) {
            let cause = "the game's own fights roll the game's own generators";
            return Err(Diagnostic::error(Code::Conflict, cause, message!["leave out ", Term::IdealDice]));
        }
        let mut chosen = self.choose_laws(wanted, warnings, add_matchups)?;
        let is_named = |law: &&Law| wanted.names.iter().any(|name| fold(name) == law.name);
        if let Some(law) = chosen.laws.iter().filter(is_named).find(|law| !law.keeps_the_blow()) {
            let cause =
                format!("the law {} does not keep the game's blow, so it cannot stand in the game's fights", law.name);
            return Err(Diagnostic::error(Code::Conflict, cause, "choose another law").about(wanted.option.clone()));
        }
        chosen.laws.retain(Law::keeps_the_blow);
        Ok(chosen)
    }
}

/// The error of a fight in which a copy's code did not return.
pub(super) fn code_failed(fault: &str) -> Diagnostic {
    Diagnostic::error(
        Code::ChangedCode,
        format!("the fight cannot go on: {fault}"),
        "use the native rules, under another law",
    )
}

pub(super) fn unfinished() -> Diagnostic {
    Diagnostic::error(Code::Partial, "the fights are not finished", "add each batch in turn")
}
