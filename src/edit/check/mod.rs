//! What the game would refuse, overwrite or wrap.

mod champions;
mod tables;

use std::collections::HashSet;

use serde::Serialize;

use crate::game::Game;

/// How bad a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The game would refuse it, or it breaks the game.
    Error,
    /// It will surprise.
    Warning,
}

/// One thing wrong with a champion, an object or a monster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// How bad it is.
    pub severity: Severity,
    /// Which check found it, as a fixed word for programs.
    pub rule: &'static str,
    /// What it is found in: `champions`, `objects` or `monsters`.
    pub table: &'static str,
    /// The champion's index, the object's code, or the monster's slot in its tower.
    pub index: u8,
    /// The name of the champion, object or monster.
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
    /// Whether it is an error, and not a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { champion, field, reason, fix, .. } = self;
        let severity = if self.is_error() { "error" } else { "warning" };
        write!(formatter, "{severity}: {champion}, {field}: {reason}; {fix}")
    }
}

/// Checks every champion, object and monster, errors first. `before` is the copy without the edits, if there were any.
pub fn check(game: &Game, before: Option<&Game>) -> Vec<Problem> {
    let mut problems = find(game, before);
    if let Some(before) = before {
        // A champion may be renamed by the edits; a monster's name is what tells its tower.
        let tower = |problem: &Problem| (problem.table == "monsters").then(|| problem.champion.clone());
        let key = |problem: &Problem| (problem.rule, tower(problem), problem.index, problem.field, problem.value);
        let old: HashSet<_> = find(before, None).iter().map(key).collect();
        for problem in &mut problems {
            problem.is_new = !old.contains(&key(problem));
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
        problems.extend(tables::monsters(game));
    }
    problems
}
