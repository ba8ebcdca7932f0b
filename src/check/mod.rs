//! Finds values that the game would reject, overwrite or overflow.

mod champions;
mod fault;
mod problem;
mod quest;
mod route;
mod tables;
mod world;

use std::collections::HashMap;

use crate::game::Game;
use crate::route::{KnownRoutes, Routed};

pub(crate) use champions::check_champion;
pub use problem::{Problem, Severity};

/// Checks every champion, object and tower, and lists errors first. `before` is the unedited copy, if there are edits.
pub fn check(game: &Game, before: Option<&Game>) -> Vec<Problem> {
    let [own, earlier] = <[KnownRoutes; 2]>::default();
    check_routed(Routed { game, known: &own }, before.map(|game| Routed { game, known: &earlier }))
}

/// [`check`], for a caller that needs the routes too.
pub(crate) fn check_routed(edited: Routed<'_>, original: Option<Routed<'_>>) -> Vec<Problem> {
    let (game, before) = (edited.game, original.map(|original| original.game));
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
    problems.extend(route::find(edited, original));
    problems.sort_by_key(|problem| problem.severity);
    problems
}

fn find(game: &Game, before: Option<&Game>) -> Vec<Problem> {
    let mut problems = champions::find(game, before);
    // A save borrows these tables from its executable, so their problems are not the save's.
    if !game.is_save() {
        problems.extend(tables::objects(game));
        problems.extend(tables::words(game));
    }
    problems.extend(tables::monsters(game));
    problems.extend(world::find(game, before));
    problems.extend(quest::find(game));
    problems
}
