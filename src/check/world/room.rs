//! Checks that a tower's map, object list and monsters fit their space, with enough left for play.

use super::Fault;
use crate::check::Problem;
use crate::game::Game;
use crate::game::world::{Item, LIST_ROOM, ROOMY_LIST, Tower, list_bytes};
use crate::text::plural;

/// The most monsters without a warning. Projectiles use monster records too, and the game has 125 records in all.
const ROOMY_TOWER: usize = 115;
const REPAIR: &str = "repair the save";

pub fn find(game: &Game, tower: &Tower, as_it_was: &Tower) -> Vec<Problem> {
    [ruin(game, tower, as_it_was), list(game, tower, as_it_was), crowd(tower)].into_iter().flatten().collect()
}

/// Reports a ruined map, unless the previous tower's list still overflows: that list's warning covers both.
fn ruin(game: &Game, tower: &Tower, as_it_was: &Tower) -> Option<Problem> {
    let previous = game.world().towers[..tower.number].last();
    if !tower.is_ruined || previous.is_some_and(|previous| previous.list_length > LIST_ROOM) {
        return None;
    }
    let title = tower.name.title;
    let fault = Fault::of_tower(tower, "floors", tower.map.floors().len());
    Some(match previous.filter(|_| game.is_save() && as_it_was.is_ruined) {
        Some(previous) => {
            let reason = format!("the object list of {} once overflowed, and ruined the {title}", previous.name.id);
            fault.warning(Problem::LIST_OVERFLOW, reason, REPAIR)
        }
        None => fault.error(
            "floor_too_large",
            format!("a floor of the {title} does not fit in its map"),
            "give it a sound map",
        ),
    })
}

fn list(game: &Game, tower: &Tower, as_it_was: &Tower) -> Option<Problem> {
    let length = tower.list_length;
    let fault = Fault::of_tower(tower, "list_bytes", length);
    let fix = if game.is_save() { REPAIR } else { "remove some of its items" };
    let next = game.world().towers.get(tower.number + 1);
    let victim =
        next.map_or("what follows it".to_owned(), |next| format!("the {} ({})", next.name.title, next.name.id));
    if length > LIST_ROOM {
        let reason = format!("its object list has {length} bytes, with room for {LIST_ROOM}, and has ruined {victim}");
        let is_from_play = game.is_save() && length <= as_it_was.list_length;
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
            "its object list ends within a pile",
            "correct the length word before it",
        ));
    }
    let piles = plural((LIST_ROOM - length) / list_bytes(&[Item::default()]), "more pile");
    let reason = format!(
        "its object list has {length} bytes of {LIST_ROOM}, so after {piles} play will overflow it and ruin {victim}"
    );
    (length > ROOMY_LIST).then(|| fault.warning(Problem::LIST_NEARLY_FULL, reason, fix))
}

fn crowd(tower: &Tower) -> Option<Problem> {
    let count = tower.monsters.len();
    (count > ROOMY_TOWER && tower.has_own_map()).then(|| {
        let reason = format!("it has {count} monsters, which leaves too few records for arrows and spells in flight");
        Fault::of_tower(tower, "creatures", count).warning(
            "tower_nearly_full",
            reason,
            format!("keep to {ROOMY_TOWER}"),
        )
    })
}
