//! What the game would refuse, overwrite or wrap.

mod champions;
mod problem;
mod tables;
mod world;

use std::collections::HashMap;

use crate::game::Game;

pub(crate) use champions::check_champion;
pub use problem::{Problem, Severity};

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
