//! The other parties that a campaign is played with, to show how much the choice of champions matters.

use std::cmp::Reverse;

use crate::classic::harm::{FRONT_PLACES, HarmRules};
use crate::game::{Game, Profession};
use crate::release::CHAMPIONS;
use crate::seed::SplitMix;

/// Which party plays.
#[derive(Clone, Copy, Debug)]
pub enum PartyChoice<'a> {
    /// The party that was named, a save's party, or the quick start.
    Own,
    /// These champions, in their slots and places.
    Other(&'a [u8]),
}

/// A seeded sample of `count` different parties of `size` champions, or all of them if there are no more.
pub fn sample_parties(game: &Game, rules: &HarmRules, size: usize, count: usize, seed: u64) -> Vec<Vec<u8>> {
    let mut sets = Vec::from_iter((0..=u16::MAX).filter(|set| set.count_ones() as usize == size));
    if count < sets.len() {
        let mut random = SplitMix::derive(&[seed]);
        for drawn in 0..count {
            let other = drawn + random.below(sets.len() - drawn);
            sets.swap(drawn, other);
        }
        sets.truncate(count);
    }
    let members = |set: u16| (0..CHAMPIONS as u8).filter(|id| set >> id & 1 == 1).collect();
    sets.into_iter().map(|set| in_formation(game, rules, members(set))).collect()
}

/// Puts the best fighters in front, by profession and then by hit points. The rest line up as the quick start's do.
fn in_formation(game: &Game, rules: &HarmRules, mut ids: Vec<u8>) -> Vec<u8> {
    const BEST_FIRST: [Profession; 4] =
        [Profession::Warrior, Profession::Adventurer, Profession::Cutpurse, Profession::Wizard];
    // A save's champions are at different levels, so the game's own records decide.
    let champion = |id: u8| &game.executable().champions()[usize::from(id)];
    let profession = |id: u8| rules.profession(id, &game.champions()[usize::from(id)]);
    ids.sort_by_key(|id| (BEST_FIRST.iter().position(|best| *best == profession(*id)), Reverse(champion(*id).max_hp)));
    if let Some(behind) = ids.get_mut(FRONT_PLACES..) {
        behind.sort_by_key(|id| profession(*id) == Profession::Cutpurse);
    }
    ids
}
