//! A problem found by a check.

use serde::Serialize;

use crate::diagnostic::{Code, Diagnose, Diagnostic, Level, Message, Wording};
use crate::game::TOWERS;
use crate::text::Mistake;

/// How bad a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The game would reject the value, or the value breaks the game.
    Error,
    /// The game runs, but may not behave as expected.
    Warning,
}

/// One thing wrong with a champion, an object, a tower, or a monster or an item in one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Problem {
    /// Whether the problem is an error or a warning.
    pub severity: Severity,
    /// The check that found the problem, as a stable id for programs.
    pub rule: &'static str,
    /// The table with the problem: `champions`, `objects`, `towers`, `monsters`, `items`, `switches` or `triggers`.
    pub table: &'static str,
    /// The id of the tower with the problem, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub tower: Option<&'static str>,
    /// The champion's index, the object's code, the tower's number, or the slot in that tower, up to 255.
    pub index: u8,
    /// The name of the row with the problem, or of the edit if an edit does not fit.
    pub champion: String,
    /// The field at fault.
    pub field: &'static str,
    /// The field's value.
    pub value: i64,
    /// What is wrong.
    pub reason: String,
    /// What to do.
    pub fix: String,
    /// Whether the edits introduced the problem.
    pub is_new: bool,
    /// `fix` with its terms, for each front end to word.
    #[serde(skip)]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub(crate) help: Message,
}

impl Problem {
    /// The `table` value of a champion's problems.
    pub(crate) const OF_CHAMPIONS: &str = "champions";
    /// The `rule` value for an edit that exceeds a list's capacity. Such an edit cannot be forced.
    pub(crate) const NO_ROOM: &str = "no_room";
    pub(super) const LIST_OVERFLOW: &str = "list_overflow";
    pub(super) const LIST_NEARLY_FULL: &str = "list_nearly_full";

    pub(super) const ROUTE: &str = "route";

    const OF_THE_COPY: &str = "copy";

    /// An error about a whole copy or a whole edit, which `name` identifies.
    pub(crate) fn of_file(rule: &'static str, name: &str, field: &'static str, reason: &str, fix: &str) -> Self {
        Self {
            severity: Severity::Error,
            rule,
            table: if rule == Self::NO_ROOM { TOWERS.name } else { Self::OF_THE_COPY },
            tower: None,
            index: 0,
            champion: name.to_owned(),
            field,
            value: 0,
            reason: reason.to_owned(),
            fix: fix.to_owned(),
            is_new: true,
            help: fix.into(),
        }
    }

    /// This problem with its fix in a front end's words.
    pub(crate) fn worded(self, wording: Wording) -> Self {
        Self { fix: wording.message(&self.help), ..self }
    }

    /// The error for an edit that was skipped. `name` is the edit's file or option.
    pub(crate) fn left_out(
        rule: &'static str,
        name: &str,
        field: &'static str,
        why: &Mistake,
        wording: Wording,
    ) -> Self {
        Self::of_file(rule, name, field, &wording.message(&why.cause), &wording.message(&why.help))
    }

    /// Counts the errors among `problems`, plus one for each of `failures`, which concern the whole file.
    pub(crate) fn count_errors<'a>(
        problems: impl IntoIterator<Item = &'a Self>,
        failures: impl IntoIterator<Item = &'a String>,
    ) -> usize {
        problems.into_iter().filter(|problem| problem.is_error()).count() + failures.into_iter().count()
    }

    /// Whether the problem is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether the problem is that no route is known to reach the end.
    pub(crate) fn blocks_the_route(&self) -> bool {
        self.field == Self::ROUTE
    }

    pub(crate) fn is_fixed_by_repair(&self) -> bool {
        [Self::LIST_OVERFLOW, Self::LIST_NEARLY_FULL].contains(&self.rule)
    }

    /// A key that identifies the problem across edits, which may rename anything and move rows to other slots.
    pub(super) fn identity(&self) -> (&'static str, Option<&'static str>, Option<u8>, &'static str, Option<i64>) {
        let index = self.tower.is_none().then_some(self.index);
        // Removing a monster can renumber the teams.
        let value = (self.field != "team").then_some(self.value);
        (self.rule, self.tower, index, self.field, value)
    }
}

impl Diagnose for Problem {
    fn diagnostic(&self) -> Diagnostic {
        let level = if self.is_error() { Level::Error } else { Level::Warning };
        let problem = Diagnostic::new(level, Code::EditProblem, self.reason.as_str()).with_help(self.fix.as_str());
        problem.about(format!("{}, {}", self.champion, self.field))
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let severity = if self.is_error() { "error" } else { "warning" };
        write!(formatter, "{severity}: {}", self.diagnostic())
    }
}
