//! Repairs a save whose object list has overwritten the next tower's map (docs/quirks.md#object-lists-overflow).

use crate::diagnostic::{Code, Term, message};
use crate::game::Game;
use crate::game::objects::{ARROWS, COINS, EGGS, MEALS};
use crate::game::world::{Cell, Item, LIST_ROOM, Map, ROOMY_LIST, Tower, World, list_bytes};
use crate::release::{LIST_OFFSET, Resource};
use crate::text::{Mistake, list_with, plural};

/// A list never matches a map for this many bytes in a row, so such a run marks the end of the damage.
const SOUND_RUN: usize = 16;

/// Returns the repaired bytes, and a description of what was done.
pub fn repair(game: &Game) -> Result<(Vec<u8>, Vec<String>), Mistake> {
    if !game.is_save() {
        return Err(Mistake::of(
            Code::WrongKind,
            "only play overflows a list, so only a save is repaired",
            "give a save",
        ));
    }
    let before = game.world();
    let mut world = before.clone();
    let mut bytes = game.bytes().to_vec();
    let mut remarks = Vec::new();
    for tower in world.towers.iter_mut().filter(|tower| tower.list_length > ROOMY_LIST) {
        remarks.push(shorten(tower, game)?);
    }
    world.write(game, &mut bytes)?;

    let mut restored_towers = Vec::new();
    for (number, tower) in before.towers.iter().enumerate() {
        let next = before.towers.get(number + 1);
        let overflow = tower.list_length.saturating_sub(LIST_ROOM);
        if overflow > 0 || next.is_some_and(|next| next.is_ruined) {
            let restored = restore(game, before, number, overflow, &mut bytes)?;
            let place = next.map_or("what follows it".to_owned(), |next| format!("the map of {}", next.name.id));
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
        remarks.push("no object list is over its room or near it, so there is nothing to repair".to_owned());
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
    let id = tower.name.id;
    let mut dropped: Vec<(u8, usize)> = Vec::new();
    while list_bytes(&tower.items) > ROOMY_LIST {
        // Among equal items, keep those on shelves longest, since no monster dropped them.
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
    if length > LIST_ROOM {
        let cause =
            format!("without its food, coins and arrows, the list of {id} still has {length} bytes of {LIST_ROOM}");
        return Err(Mistake::of(Code::PastLimit, cause, "first remove items of your choice, with `remove = true`"));
    }
    let kinds: Vec<String> =
        dropped.iter().map(|(code, count)| format!("{count} × {}", game.names().object_and_code(*code))).collect();
    let what = if kinds.is_empty() { "nothing, since all is of value".to_owned() } else { list_with("and", &kinds) };
    let former = std::mem::replace(&mut tower.list_length, length);
    Ok(format!("the object list of {id} goes from {former} bytes to {length}, of {LIST_ROOM}; dropped: {what}"))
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
        return Err(Mistake::of(Code::NeedsGame, "what the list has overwritten must come from the save's game", help));
    };
    let has_other_floors =
        |tower: &&Tower| !tower.is_ruined && tower.map.floors() != Map::read(executable, tower.number).floors();
    if let Some(other) = world.towers.iter().find(has_other_floors) {
        let cause = format!("the floors of {} differ between the save and its game", other.name.id);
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
    while let Some(last) = (length..own.len().min(length + SOUND_RUN)).rfind(differs) {
        length = last + 1;
    }
    length
}
