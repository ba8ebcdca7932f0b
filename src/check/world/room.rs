//! Checks that a tower's map, object list and monsters fit their space, with enough left for play.

use super::Fault;
use crate::check::Problem;
use crate::game::Game;
use crate::game::world::{Item, LIST_CAPACITY, LIST_SOFT_LIMIT, Tower, list_bytes};
use crate::text::plural;

/// The most monsters without a warning. Projectiles use monster records too, and the game has 125 records in all.
const MONSTER_SOFT_LIMIT: usize = 115;
const REPAIR: &str = "repair the save";

pub fn find(game: &Game, tower: &Tower, unedited: &Tower) -> Vec<Problem> {
    [ruin(game, tower, unedited), list(game, tower, unedited), crowd(tower)].into_iter().flatten().collect()
}

/// Reports a ruined map, unless the previous tower's list still overflows: that list's warning covers both.
fn ruin(game: &Game, tower: &Tower, unedited: &Tower) -> Option<Problem> {
    let previous = game.world().towers[..tower.number].last();
    if !tower.is_ruined || previous.is_some_and(|previous| previous.list_length > LIST_CAPACITY) {
        return None;
    }
    let name = tower.name;
    let fault = Fault::of_tower(tower, "floors", tower.map.floors().len());
    Some(match previous.filter(|_| game.is_save() && unedited.is_ruined) {
        Some(previous) => {
            let reason = format!("the object list of {} once overflowed, and ruined {name}", previous.name);
            fault.warning(Problem::LIST_OVERFLOW, reason, REPAIR)
        }
        None => fault.error(
            "floor_too_large",
            format!("a floor of {name} does not fit in its map"),
            "give the tower a valid map",
        ),
    })
}

fn list(game: &Game, tower: &Tower, unedited: &Tower) -> Option<Problem> {
    let length = tower.list_length;
    let fault = Fault::of_tower(tower, "list_bytes", length);
    let fix = if game.is_save() { REPAIR } else { "remove some of the tower's items" };
    let next = game.world().towers.get(tower.number + 1);
    let victim = next.map_or("what follows it".to_owned(), |next| next.name.to_string());
    if length > LIST_CAPACITY {
        let reason =
            format!("the object list has {length} bytes, over the limit of {LIST_CAPACITY}, and has ruined {victim}");
        let is_from_play = game.is_save() && length <= unedited.list_length;
        return Some(if is_from_play {
            fault.warning(Problem::LIST_OVERFLOW, reason, fix)
        } else {
            fault.error(Problem::LIST_OVERFLOW, reason, fix)
        });
    }
    if !tower.has_own_map() {
        return None;
    }
    if !tower.has_whole_piles {
        return Some(fault.error(
            "broken_list",
            "the object list ends in the middle of a pile",
            "correct the length word before the list",
        ));
    }
    let piles = plural((LIST_CAPACITY - length) / list_bytes(&[Item::default()]), "more pile");
    let reason = format!(
        "the object list uses {length} of {LIST_CAPACITY} bytes, so after {piles} it will overflow and ruin {victim}"
    );
    (length > LIST_SOFT_LIMIT).then(|| fault.warning(Problem::LIST_NEARLY_FULL, reason, fix))
}

fn crowd(tower: &Tower) -> Option<Problem> {
    let count = tower.monsters.len();
    (count > MONSTER_SOFT_LIMIT && tower.has_own_map()).then(|| {
        let reason =
            format!("the tower has {count} monsters, which leaves too few records for arrows and spells in flight");
        Fault::of_tower(tower, "creatures", count).warning(
            "tower_nearly_full",
            reason,
            format!("use at most {MONSTER_SOFT_LIMIT}"),
        )
    })
}
