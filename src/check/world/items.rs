//! Checks the code and position of each item in a tower.

use super::Fault;
use crate::check::Problem;
use crate::diagnostic::{Term, message};
use crate::game::Game;
use crate::game::world::{Item, Map, Tower};

pub fn find(game: &Game, tower: &Tower, unedited: &Tower) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (slot, item) in tower.items.iter().enumerate() {
        problems.extend(Fault::of_item(tower, slot, "code", item.code).invalid_object_error());
        problems.extend(place(game, tower, slot, item, unedited));
    }
    problems
}

fn place(game: &Game, tower: &Tower, slot: usize, item: &Item, unedited: &Tower) -> Option<Problem> {
    let object = || game.names().object_label(item.code);
    let Some(position) = item.position else {
        let fault = Fault::of_item(tower, slot, "code", item.code);
        return Some(fault.error(
            "off_floor",
            format!("{} is outside every floor", object()),
            "give the item a floor, x and y, or remove it",
        ));
    };
    let cell = tower.map.cell(position).filter(|cell| cell.is_stone())?;
    if let Some([upper, lower]) = cell.shelf_corners() {
        return (![upper, lower].contains(&item.corner)).then(|| {
            let reason = format!("{} at {position} is behind the shelf, where it cannot be reached", object());
            let fix = message![
                "put it on the upper or the lower shelf",
                Term::WhatToType(format!(", with corner {upper} or {lower}"))
            ];
            Fault::of_item(tower, slot, "corner", item.corner).warning("behind_shelf", reason, fix)
        });
    }
    // A switch can close a wall over an object.
    let was_open = Map::read(game.executable(), tower.number).cell(position).is_some_and(|cell| !cell.is_stone());
    let report = if was_open && unedited.items.contains(item) { Fault::warning } else { Fault::error };
    let reason = format!("{} at {position} is in solid rock", object());
    Some(report(Fault::of_item(tower, slot, "x", position.x), "object_in_rock", reason, "put it on a floor or a shelf"))
}
