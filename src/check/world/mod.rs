//! Checks each tower's capacity, items, monsters and teams, and the champions who stand in it.

mod champions;
mod items;
mod monsters;
mod room;
mod teams;

use super::Problem;
use super::fault::Fault;
use crate::game::{Game, TOWERS};

/// `before` is the unedited copy. A fault that play left in a save is a warning; one caused by an edit is an error.
pub fn find(game: &Game, before: Option<&Game>) -> Vec<Problem> {
    let mut problems = Vec::from_iter(unknown_tower(game));
    problems.extend(champions::find(game, before));
    for tower in &game.world().towers {
        let unedited = before.and_then(|before| before.world().towers.get(tower.number)).unwrap_or(tower);
        problems.extend(room::find(game, tower, unedited));
        if tower.has_own_map() {
            problems.extend(items::find(game, tower, unedited));
            problems.extend(monsters::find(game, tower));
            problems.extend(teams::find(tower));
        }
    }
    problems
}

fn unknown_tower(game: &Game) -> Option<Problem> {
    let world = game.world();
    let number = world.party.as_ref()?.tower;
    let fault = Fault::of_row(&TOWERS, number, "the party".to_owned(), "tower", number as i64);
    let reason = format!("the party is in tower {number}, but the game has only {} towers", world.towers.len());
    (number >= world.towers.len()).then(|| fault.error("unknown_tower", reason, "go back to an earlier save"))
}
