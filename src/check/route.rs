//! Checks that the game can be finished, and that its equipment can be reached.

use std::collections::HashSet;

use super::fault::Fault;
use super::{Problem, Severity};
use crate::game::world::{Item, Tower};
use crate::game::{Game, objects};
use crate::route::{Doubt, Route, Start, Verdict, solve, unreachable_items};

/// `before` is the unedited copy. Each problem says whether the edits introduced it.
pub fn find(game: &Game, before: Option<&Game>) -> Vec<Problem> {
    let Ok(route) = solve(game, Start::usual(game)) else { return Vec::new() };
    match route.verdict {
        Verdict::Finishable => unreachable_equipment(game, &route, before),
        _ => no_way_to_the_end(game, &route, before).into_iter().collect(),
    }
}

fn no_way_to_the_end(game: &Game, route: &Route, before: Option<&Game>) -> Option<Problem> {
    let earlier = before.and_then(|before| solve(before, Start::usual(before)).ok());
    let finished = earlier.as_ref().filter(|earlier| earlier.verdict == Verdict::Finishable);
    // A ruined tower and a party that is off the map have checks of their own.
    if finished.is_none() && game.is_save() && matches!(route.doubt, Some(Doubt::Ruined(_) | Doubt::NoStart)) {
        return None;
    }
    let (rule, verdict) = match route.verdict {
        Verdict::Unfinishable => ("unfinishable", "it cannot be finished"),
        _ => ("route_unknown", "no route to its end is known"),
    };
    let mut clauses = route.obstacles(game);
    let reached = HashSet::<_>::from_iter(route.cells());
    let lost = finished.and_then(|earlier| earlier.cells().find(|cell| !reached.contains(cell)));
    clauses.extend(lost.map(|cell| format!("the first cell that is no longer reached is {}", cell.in_words(game))));
    let fix = if finished.is_some() {
        "put back what the route needs, or add another way"
    } else {
        "give the party a way on"
    };
    let problem = Problem::of_file(rule, "the game", "route", &format!("{verdict}: {}", clauses.join("; ")), fix);
    // Play can leave a save stuck, and the search can miss a route, so only an edit makes an error of those.
    let is_certain = route.verdict == Verdict::Unfinishable && !game.is_save();
    Some(Problem {
        severity: if finished.is_some() || is_certain { Severity::Error } else { Severity::Warning },
        is_new: earlier
            .is_some_and(|earlier| earlier.verdict != route.verdict && earlier.verdict != Verdict::Unfinishable),
        ..problem
    })
}

fn unreachable_equipment(game: &Game, route: &Route, before: Option<&Game>) -> Vec<Problem> {
    if !route.unreached_items(game).iter().any(|(.., item)| objects::is_equipment(item.code)) {
        return Vec::new();
    }
    let earlier = before.map(|before| {
        HashSet::<_>::from_iter(
            unreachable_items(before).iter().map(|(tower, _, item)| (tower.number, item.position, item.code)),
        )
    });
    let problem = |(tower, slot, item): (&Tower, Option<usize>, Item)| {
        let position = item.position.filter(|_| objects::is_equipment(item.code))?;
        let is_new =
            earlier.as_ref().is_some_and(|earlier| !earlier.contains(&(tower.number, item.position, item.code)));
        // An item in solid rock or behind a shelf has a check of its own, and a save's party leaves things behind.
        let cell = tower.map.cell(position)?;
        let is_misplaced = cell.is_stone() && cell.shelf_corners().is_none_or(|boards| !boards.contains(&item.corner));
        let reason = format!("{} at {position} can never be reached", item.in_words(game));
        let warning = Fault::of_item(tower, slot?, "x", position.x).warning(
            "unreachable",
            reason,
            "move it, or open a way to it",
        );
        (!is_misplaced && (is_new || !game.is_save())).then_some(Problem { is_new, ..warning })
    };
    unreachable_items(game).into_iter().filter_map(problem).collect()
}
