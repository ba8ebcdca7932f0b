//! From walks to a verdict.

use std::collections::HashSet;
use std::sync::Arc;

use super::dungeon::Dungeon;
use super::outcome::{Doubt, Route, Spot, Verdict};
use super::search::{Search, Success};
use super::start::Start;
use super::walk::{Order, Walk};
use crate::game::quest::Stages;
use crate::game::world::{Item, Tower};
use crate::game::{Game, Unavailable};

/// Follows the orderly route, and searches for another if that one stops short of the end.
pub(crate) fn solve(game: &Game, start: Start) -> Result<Route, Unavailable> {
    let dungeon = Dungeon::new(game, start)?;
    let orderly = Walk::run(&dungeon, Order::default());
    let with_spare_keys = (orderly.end.is_none() && orderly.had_a_choice).then(|| generous(&dungeon));
    let is_hopeless =
        orderly.end.is_none() && with_spare_keys.as_ref().is_none_or(|walk| walk.end.is_none() && !walk.has_given_up());
    let mut search = Search::default();
    let found = search.run(orderly, !is_hopeless);
    let about_the_maps = doubt_about_the_maps(game);
    let route = match found {
        Ok(Success { walk, traps }) => route(walk, Verdict::Finishable, about_the_maps, traps),
        Err(walk) => {
            let is_wiped_out = game.is_save() && dungeon.start.cells.is_empty();
            let unknown_cell = walk.unknown_cell.or(with_spare_keys.and_then(|walk| walk.unknown_cell));
            let doubts = [
                about_the_maps,
                (walk.stages.is_empty() && !is_wiped_out).then_some(Doubt::NoStart),
                walk.has_given_up().then_some(Doubt::TooManyStates),
                search.trap.map(Doubt::Trap),
                (!is_hopeless).then_some(Doubt::OtherOrder),
                unknown_cell.map(Doubt::UnknownCell),
            ];
            route(*walk, Verdict::Unfinishable, doubts.into_iter().flatten().next(), Vec::new())
        }
    };
    Ok(Route { other_orders: search.tries, ..route })
}

/// The walk in which one key opens every door of its colour. No party reaches more.
pub(super) fn generous<'a>(dungeon: &'a Dungeon<'a>) -> Walk<'a> {
    Walk::run(dungeon, Order { keeps_keys: true, ..Order::default() })
}

/// Why no verdict can be given on these maps, wherever a walk leads.
fn doubt_about_the_maps(game: &Game) -> Option<Doubt> {
    let towers = || game.world().towers.iter();
    let mut with_the_games = towers().zip(&game.executable().world().towers);
    let foreign = with_the_games.find(|(own, games)| own.map.floors() != games.map.floors());
    let ruined = towers().find(|tower| tower.is_ruined || !tower.map.has_separate_floors());
    foreign.map(|(tower, _)| Doubt::OtherGame(tower.number)).or(ruined.map(|tower| Doubt::Ruined(tower.number)))
}

fn route(walk: Walk<'_>, verdict: Verdict, doubt: Option<Doubt>, traps: Vec<Spot>) -> Route {
    Route {
        verdict: if doubt.is_some() { Verdict::Unknown } else { verdict },
        doubt,
        start: walk.dungeon.start.clone(),
        end: walk.end,
        other_orders: 0,
        locked: (0..walk.towers.len()).flat_map(|tower| walk.locked_doors(tower)).collect(),
        empty_sockets: walk
            .sockets
            .iter()
            .copied()
            .filter(|socket| walk.held[usize::from(socket.object)] == 0)
            .collect(),
        traps,
        stages: walk.stages,
    }
}

/// Each item that no way of spending the keys reaches, with its tower and its slot. In a new game, that holds for one
/// player and for two.
pub(crate) fn unreachable_items(game: &Game) -> Vec<(&Tower, Option<usize>, Item)> {
    let unreached = |start: Start| {
        let dungeon = Dungeon::new(game, start).ok()?;
        let walk = Some(generous(&dungeon)).filter(|walk| !walk.has_given_up())?;
        Some(route(walk, Verdict::Unknown, None, Vec::new()).unreached_items(game))
    };
    let mut items = unreached(Start::usual(game)).unwrap_or_default();
    if let Some(by_two) = Start::chosen(game, None, Some(2)).ok().filter(|_| !items.is_empty()).and_then(unreached) {
        let slots: HashSet<_> = by_two.into_iter().map(|(tower, slot, _)| (tower.number, slot)).collect();
        items.retain(|(tower, slot, _)| slots.contains(&(tower.number, *slot)));
    }
    items
}

/// Fills in the column `stage` of a copy's monsters and items. It stays empty if the copy has no known quest.
pub(crate) fn mark_stages(game: &Game) {
    let stages =
        || solve(game, Start::usual(game)).map_or_else(|_| Stages::default(), |route| route.stages_by_slot(game));
    game.stages.get_or_init(|| Arc::new(stages()));
}
