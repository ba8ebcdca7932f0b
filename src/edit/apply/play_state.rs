//! Keeps a save's play state when it is given an executable's champions, whose records predate any game.

use std::collections::BTreeMap;

use crate::game::fields::{CAST_POWER, FACING, FLOOR, HP, SPEED, SPELL_COOLDOWN, TOWER, VITALITY, X, Y};
use crate::game::{Column, Game, champion_fields};
use crate::release::CHAMPIONS;
use crate::text::{list_with, plural};

/// The fields that play sets, in addition to those that a new game computes.
const SET_BY_PLAY: [&Column; 7] = [X, Y, FACING, FLOOR, TOWER, CAST_POWER, SPELL_COOLDOWN];

/// Drops any new `bytes` that would reset a save's champion to its state before a new game, and returns a warning.
///
/// Every champion has speed 0 in an executable, and never in play. So a file comes from an executable if it gives speed
/// 0 to every champion, or to one champion along with another field that play sets.
pub fn keep_play_state(game: &Game, bytes: &mut BTreeMap<usize, u8>) -> Option<String> {
    if !game.is_save() {
        return None;
    }
    let edition = game.edition();
    let fields = Vec::from_iter(
        champion_fields(edition).filter(|field| field.is_reset_in(edition) || SET_BY_PLAY.contains(field)),
    );
    let given = |index: usize, field: &Column| bytes.get(&game.field_offsets(index, field).start).copied();
    let started = Vec::from_iter((0..CHAMPIONS).filter(|index| game.champions()[*index].speed != 0));
    let stopped = Vec::from_iter(started.iter().copied().filter(|index| given(*index, SPEED) == Some(0)));
    let has_more = |index: &usize| fields.iter().any(|field| *field != SPEED && given(*index, field).is_some());
    if stopped.is_empty() || stopped != started && !stopped.iter().any(has_more) {
        return None;
    }
    for index in stopped.iter().copied() {
        // Hit points alone would not bring the dead back.
        let of_the_dead = [HP, VITALITY].into_iter().filter(|_| game.champions()[index].hp == 0);
        for offset in fields.iter().copied().chain(of_the_dead).flat_map(|field| game.field_offsets(index, field)) {
            bytes.remove(&offset);
        }
    }
    let names = Vec::from_iter(fields.iter().map(|field| field.name));
    Some(format!(
        "this edit gives {} speed 0, so it looks made for an executable; the save keeps their current {}",
        plural(stopped.len(), "champion"),
        list_with("and", &names)
    ))
}
