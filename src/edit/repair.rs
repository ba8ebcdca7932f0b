//! Repairs a save whose object list has overwritten the next tower's map (docs/quirks.md#object-lists-overflow).

use crate::diagnostic::{Code, Term, message};
use crate::game::Game;
use crate::game::objects::{ARROWS, COINS, EGGS, MEALS};
use crate::game::world::{Cell, Item, LIST_CAPACITY, LIST_SOFT_LIMIT, Map, Tower, World, list_bytes};
use crate::release::{LIST_OFFSET, Resource};
use crate::text::{Mistake, list_with, plural};

/// A list never matches a map for this many bytes in a row, so such a run marks the end of the damage.
const INTACT_RUN_BYTES: usize = 16;

/// Returns the repaired bytes, and a description of what was done.
pub fn repair(game: &Game) -> Result<(Vec<u8>, Vec<String>), Mistake> {
    if !game.is_save() {
        return Err(Mistake::of(
            Code::WrongKind,
            "only a save can be repaired, since object lists overflow only in play",
            "give a save",
        ));
    }
    let before = game.world();
    let mut world = before.clone();
    let mut bytes = game.bytes().to_vec();
    let mut remarks = Vec::new();
    for tower in world.towers.iter_mut().filter(|tower| tower.list_length > LIST_SOFT_LIMIT) {
        remarks.push(shorten(tower, game)?);
    }
    world.write(game, &mut bytes)?;

    let mut restored_towers = Vec::new();
    for (number, tower) in before.towers.iter().enumerate() {
        let next = before.towers.get(number + 1);
        let overflow = tower.list_length.saturating_sub(LIST_CAPACITY);
        if overflow > 0 || next.is_some_and(|next| next.is_ruined) {
            let restored = restore(game, before, number, overflow, &mut bytes)?;
            let place = next.map_or("what follows it".to_owned(), |next| format!("the map of {}", next.name));
            remarks.push(format!("{} of {place} are restored from the game", plural(restored, "byte")));
            restored_towers.extend(next.map(|next| next.number));
        }
    }
    if let Ok(repaired) = game.reread(bytes.clone()) {
        let world = repaired.world();
        for tower in restored_towers {
            world.mark_cells(tower, &repaired, &mut bytes);
        }
    }
    if remarks.is_empty() {
        remarks.push("no object list is full or nearly full, so there is nothing to repair".to_owned());
    }
    Ok((bytes, remarks))
}

/// A sort key for dropping items, least valuable first. `None` for an item that is never dropped.
fn worth(item: &Item) -> Option<(u8, u8)> {
    match item.code {
        code if MEALS.contains(&code) => Some((0, (code - MEALS.start()) % 3)),
        code if EGGS.contains(&code) => Some((1, code)),
        COINS => Some((2, item.count)),
        ARROWS => Some((3, item.count)),
        _ => None,
    }
}

/// Drops items until the list has enough free space, and describes what was dropped.
fn shorten(tower: &mut Tower, game: &Game) -> Result<String, Mistake> {
    let name = tower.name;
    let mut dropped: Vec<(u8, usize)> = Vec::new();
    while list_bytes(&tower.items) > LIST_SOFT_LIMIT {
        // Among equal items, discard the ones on shelves last, since no monster left them there.
        let is_shelved =
            |item: &Item| item.position.and_then(|place| tower.map.cell(place)).is_some_and(Cell::is_stone);
        let ranked =
            tower.items.iter().enumerate().filter_map(|(slot, item)| Some((worth(item)?, is_shelved(item), slot)));
        let Some((.., slot)) = ranked.min() else { break };
        let Item { code, count, .. } = tower.items.remove(slot);
        match dropped.iter_mut().find(|(known, _)| *known == code) {
            Some((_, total)) => *total += usize::from(count),
            None => dropped.push((code, count.into())),
        }
    }
    let length = list_bytes(&tower.items);
    if length > LIST_CAPACITY {
        let cause = format!(
            "without its food, coins and arrows, the list of {name} still has {length} bytes of {LIST_CAPACITY}"
        );
        let help = message!["first remove items of your choice", Term::WhatToType(", with `remove = true`".to_owned())];
        return Err(Mistake::of(Code::PastLimit, cause, help));
    }
    let kinds: Vec<String> =
        dropped.iter().map(|(code, count)| format!("{count} × {}", game.names().object_label(*code))).collect();
    let what =
        if kinds.is_empty() { "nothing, since every item is valuable".to_owned() } else { list_with("and", &kinds) };
    let former = std::mem::replace(&mut tower.list_length, length);
    Ok(format!("the object list of {name} goes from {former} bytes to {length} (max {LIST_CAPACITY}); dropped: {what}"))
}

/// Restores from the executable the bytes that this tower's list overwrote, and returns their count.
///
/// The list may once have been longer. Only the damage is restored, since a map also records which doors are open.
fn restore(game: &Game, world: &World, tower: usize, overflow: usize, bytes: &mut [u8]) -> Result<usize, Mistake> {
    let executable = game.executable();
    let after_tower = |game: &Game| Some(game.layout().tower_table(Resource::Towers, tower)?.end);
    let stock_start = after_tower(executable).filter(|_| !executable.is_save());
    let Some((start, stock_start)) = after_tower(game).zip(stock_start) else {
        let help = message!["name that executable with ", Term::Game];
        return Err(Mistake::of(Code::NeedsGame, "restoring the overwritten bytes needs the save's executable", help));
    };
    let has_other_floors =
        |tower: &&Tower| !tower.is_ruined && tower.map.floors() != Map::read(executable, tower.number).floors();
    if let Some(other) = world.towers.iter().find(has_other_floors) {
        let cause = format!("the floors of {} differ between the save and its game", other.name);
        return Err(Mistake::of(
            Code::WrongGame,
            cause,
            message!["give ", Term::Game, " the game or mod that was played"],
        ));
    }
    let stock = &executable.bytes()[stock_start..];
    let own = &mut bytes[start..];
    let most = LIST_OFFSET.min(stock.len());
    let is_last = tower + 1 == world.towers.len();
    let length = if is_last { overflow.min(most) } else { damaged_length(&own[..most], &stock[..most], overflow) };
    own[..length].copy_from_slice(&stock[..length]);
    Ok(length)
}

/// How much of a map is overwritten, if at least `known` bytes are.
fn damaged_length(own: &[u8], stock: &[u8], known: usize) -> usize {
    let differs = |offset: &usize| {
        let is_flags = *offset >= Map::HEADER_BYTES && offset % 2 == 1;
        let set_by_play = if is_flags { Cell::CONTENTS } else { 0 };
        (own[*offset] ^ stock[*offset]) & !set_by_play != 0
    };
    // Play changes nothing before the cells.
    let in_header = (0..Map::HEADER_BYTES.min(own.len())).rfind(differs).map_or(0, |last| last + 1);
    let mut length = known.max(in_header).min(own.len());
    while let Some(last) = (length..own.len().min(length + INTACT_RUN_BYTES)).rfind(differs) {
        length = last + 1;
    }
    length
}
