//! Checks that the game can be finished, and that its equipment can be reached.

use std::collections::HashSet;

use super::fault::Fault;
use super::{Problem, Severity};
use crate::game::world::{Item, Tower};
use crate::game::{Game, objects};
use crate::route::{Doubt, Route, Routed, Verdict, unreachable_items};

/// `before` is the unedited copy. Each problem says whether the edits introduced it.
pub fn find(edited: Routed<'_>, before: Option<Routed<'_>>) -> Vec<Problem> {
    let (game, Some(route)) = (edited.game, edited.usual()) else { return Vec::new() };
    if !reaches_the_end(game, route) {
        return no_way_to_the_end(game, route, before.and_then(|before| Some((before.game, before.usual()?))))
            .into_iter()
            .collect();
    }
    let for_two = before.filter(|_| !game.is_save()).and_then(|before| lost_for_two_players(edited, before));
    for_two.into_iter().chain(unreachable_equipment(game, route, before.map(|before| before.game))).collect()
}

/// A ruined save counts as it would be after a repair.
fn reaches_the_end(game: &Game, route: &Route) -> bool {
    route.verdict == Verdict::Finishable
        || game.is_save() && route.end.is_some() && matches!(route.doubt, Some(Doubt::Ruined(_)))
}

/// A game may be made for one player, so only an edit that shuts the second one out is a problem.
fn lost_for_two_players(edited: Routed<'_>, before: Routed<'_>) -> Option<Problem> {
    let route = edited.for_two().filter(|route| !reaches_the_end(edited.game, route))?;
    let earlier = before.for_two().filter(|earlier| reaches_the_end(before.game, earlier))?;
    no_way_to_the_end(edited.game, route, Some((before.game, earlier)))
}

/// `before` is the unedited copy, with its route.
fn no_way_to_the_end(game: &Game, route: &Route, before: Option<(&Game, &Route)>) -> Option<Problem> {
    let earlier = before.map(|(_, earlier)| earlier);
    let finished = earlier.filter(|earlier| reaches_the_end(game, earlier));
    // A ruined tower and a save's party that is off the map have checks of their own.
    let has_own_check = match route.doubt {
        Some(Doubt::Ruined(tower)) => {
            game.world().towers[tower].is_ruined && finished.is_none_or(|earlier| earlier.doubt != route.doubt)
        }
        Some(Doubt::NoStart) => game.is_save() && finished.is_none(),
        _ => false,
    };
    if has_own_check {
        return None;
    }
    let (rule, verdict) = match route.verdict {
        Verdict::Unfinishable => ("unfinishable", "it cannot be finished"),
        _ => ("route_unknown", "no route to its end is known"),
    };
    let players = if route.start.has_two_players && !game.is_save() { "for two players, " } else { "" };
    let mut clauses = route.obstacles(game);
    let lost = finished.and(before).and_then(|(before, earlier)| route.first_loss(earlier, before));
    clauses.extend(lost.map(|cell| format!("the way on is cut at {}", cell.in_words(game))));
    let fix = match (route.doubt, finished) {
        (Some(Doubt::OtherGame(_)), _) => "give the game with which it was saved",
        (_, Some(_)) => "put back what the route needs, or add another way",
        _ => "give the party a way on",
    };
    let reason = format!("{players}{verdict}: {}", clauses.join("; "));
    // Play can leave a save stuck, and the search can miss a route, so only an edit makes an error of those.
    let is_certain = route.verdict == Verdict::Unfinishable && !game.is_save();
    let is_worse = |earlier: &Route| earlier.verdict != route.verdict && earlier.verdict != Verdict::Unfinishable;
    Some(Problem {
        severity: if finished.is_some() || is_certain { Severity::Error } else { Severity::Warning },
        is_new: finished.is_some() || earlier.is_some_and(is_worse),
        ..Problem::of_file(rule, "the game", Problem::ROUTE, &reason, fix)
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
