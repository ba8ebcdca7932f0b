//! What the game would refuse, overwrite or wrap.

mod champions;
mod tables;
mod world;

use std::collections::HashMap;

use serde::Serialize;

pub(crate) use champions::check_champion;

use crate::diagnostic::{Code, Diagnose, Diagnostic, Level, Message};
use crate::game::{Game, TOWERS};

/// How bad a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The game would refuse it, or it breaks the game.
    Error,
    /// It will surprise.
    Warning,
}

/// One thing wrong with a champion, an object, a tower, or a monster or an item in one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Problem {
    /// How bad it is.
    pub severity: Severity,
    /// Which check found it, as a fixed word for programs.
    pub rule: &'static str,
    /// What it is found in: `champions`, `objects`, `towers`, `monsters` or `items`.
    pub table: &'static str,
    /// The id of its tower, if it is in one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub tower: Option<&'static str>,
    /// The champion's index, the object's code, the tower's number, or the slot in that tower, up to 255.
    pub index: u8,
    /// The name of what it is found in; for an edit that has no room, that of the edit.
    pub champion: String,
    /// The field at fault.
    pub field: &'static str,
    /// The field's value.
    pub value: i64,
    /// What is wrong.
    pub reason: String,
    /// What to do.
    pub fix: String,
    /// Whether the edits brought it in.
    pub is_new: bool,
}

impl Problem {
    /// The table of a champion's problems.
    pub(crate) const OF_CHAMPIONS: &str = "champions";
    /// The rule of an edit that a list has no room for. Such an edit cannot be forced.
    pub(crate) const NO_ROOM: &str = "no_room";

    const OF_THE_COPY: &str = "copy";

    /// An error of the copy as a whole, or of a whole edit. `name` says which.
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
        }
    }

    /// The error of an edit that was left out, from its `refusal`.
    pub(crate) fn left_out(rule: &'static str, field: &'static str, refusal: &Diagnostic) -> Self {
        let text = |message: Option<&Message>| message.map(Message::to_string).unwrap_or_default();
        let [name, reason, fix] = [refusal.source.as_ref(), Some(&refusal.cause), refusal.help.as_ref()].map(text);
        Self::of_file(rule, &name, field, &reason, &fix)
    }

    /// Whether it is an error, and not a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub(crate) fn is_mended_by_repair(&self) -> bool {
        [world::LIST_OVERFLOW, world::LIST_NEARLY_FULL].contains(&self.rule)
    }

    /// What makes it the same problem after edits, which may rename anything and move a tower's rows to other slots.
    fn identity(&self) -> (&'static str, Option<&'static str>, Option<u8>, &'static str, Option<i64>) {
        let index = self.tower.is_none().then_some(self.index);
        // A removal numbers the teams anew.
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

/// Checks every champion, object and tower, errors first. `before` is the copy without the edits, if there were any.
pub fn check(game: &Game, before: Option<&Game>) -> Vec<Problem> {
    let mut problems = find(game, before);
    if let Some(before) = before {
        let mut old: HashMap<_, usize> = HashMap::new();
        for problem in find(before, None) {
            *old.entry(problem.identity()).or_default() += 1;
        }
        for problem in &mut problems {
            let left = old.entry(problem.identity()).or_default();
            problem.is_new = *left == 0;
            *left = left.saturating_sub(1);
        }
    }
    problems.sort_by_key(|problem| problem.severity);
    problems
}

fn find(game: &Game, before: Option<&Game>) -> Vec<Problem> {
    let mut problems = champions::find(game, before);
    // The tables that a save borrows are its game's to answer for.
    if !game.is_save() {
        problems.extend(tables::objects(game));
        problems.extend(tables::words(game));
    }
    problems.extend(tables::monsters(game));
    problems.extend(world::find(game, before));
    problems
}
