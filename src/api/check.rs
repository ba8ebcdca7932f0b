//! Finds values that the game would refuse, overwrite or wrap, in a copy or after edits.

use serde::{Deserialize, Serialize};

use super::{Answer, Edit, GameCopy, Result};
use crate::diagnostic::{About, Code, Diagnostic, Term, message};
use crate::edit::{Layer, Problem, RunOptions};
use crate::report;

/// What to check.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Edits to apply first, in order.
    pub edits: Vec<Edit>,
    /// Whether binary patches in `edits` apply to the game or to its disk; by default, inferred from each patch.
    pub layer: Option<Layer>,
    /// The id of the release that IPS patches in `edits` were made for. A patch for another release is relocated to
    /// this copy's offsets. By default, each patch must itself show that it is for this copy.
    pub made_for: Option<String>,
}

/// What a check found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// Whether there is no error.
    pub ok: bool,
    /// How many of the problems are errors.
    pub errors: usize,
    /// How many of the problems are warnings.
    pub warnings: usize,
    /// The problems, errors first.
    pub problems: Vec<Problem>,
    /// How the edits broke the game, if they did. That counts as an error.
    pub broken: Option<String>,
}

impl GameCopy {
    /// Checks the copy. `is_yes` is false if there is an error.
    pub fn check(&self, request: &Request) -> Result<Answer<Checked>> {
        Answer::gather(|warnings| {
            let options = RunOptions::new(request.layer, request.made_for.as_deref(), false)?.reporting_overflow();
            let draft = self.draft().with_edits(&request.edits, options, warnings)?;
            let edited = draft.game().about(format!("after the edits, {} cannot be read as the game", self.name()))?;
            if edited.executable().is_save() {
                let cause = message![
                    "without ",
                    Term::Game,
                    ", the route is not checked, nor are armour and damage for overflow"
                ];
                warnings.push(Diagnostic::note(Code::NeedsGame, cause));
            }
            let problems = draft.find_problems(!request.edits.is_empty());
            if edited.is_save() && problems.iter().any(Problem::is_fixed_by_repair) {
                let cause = message![Term::Patch, " with ", Term::Repair, " repairs a save whose lists are too full"];
                warnings.push(Diagnostic::note(Code::Damaged, cause));
            }
            let broken = draft.breakage().or_else(|| edited.overwrite_risk());
            let warnings = problems.iter().filter(|problem| !problem.is_error()).count();
            let errors = Problem::count_errors(&problems, &broken);
            let text = report::edits::problems(self.name(), broken.as_deref(), &problems, [errors, warnings]);
            let result = Checked { ok: errors == 0, errors, warnings, problems, broken };
            Ok(Answer::new(result, text).yes_if(errors == 0))
        })
    }
}
