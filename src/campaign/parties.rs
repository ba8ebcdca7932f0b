//! The other parties that a campaign is played with, to show how much the choice of champions matters.

use std::cmp::Reverse;

use super::career::Career;
use crate::classic::harm::{FRONT_PLACES, HarmRules, NONE};
use crate::fight::Party;
use crate::game::{Champion, Game, Profession};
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

/// Another party as it sets out, as far advanced as the campaign's own. A champion takes the level of the member in the
/// same slot, if a save or a request has given that member its level.
pub(super) fn as_far_as(own: &Party, careers: &[&Career], game: &Game, rules: &HarmRules) -> Party {
    let member = |(career, (member_id, member)): (&&Career, &(u8, Champion))| {
        let mut champion = career.start;
        let is_given = game.is_save() || member.level != game.champions()[usize::from(*member_id)].level;
        let is_saved_member = game.is_save() && own.members.iter().any(|(id, _)| *id == career.id);
        if is_given && !is_saved_member && !rules.is_recruit(&champion) {
            (champion.level, champion.progress) = (member.level, member.progress);
        }
        (career.id, champion)
    };
    let places = std::array::from_fn(|place| careers.get(place).map_or(NONE, |career| career.id));
    Party { members: careers.iter().zip(&own.members).map(member).collect(), places }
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
